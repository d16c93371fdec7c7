// The arms of tare versus in the order of their merit, and their cost against the heap.

/**
 * @param {string} reading
 * @param {string[][]} styles each reading's name, label and format
 */
function readingLabel(reading, styles) {
  const label = styles.find(([name]) => name === reading)?.[1] ?? " ";
  return label.startsWith(" ") ? reading : label;
}

/**
 * @param {Entry} comparison
 * @param {string} side
 */
function sideName({ versus, arms }, side) {
  return versus ? arms[side === "baseline" ? 0 : 1].name : side;
}

/**
 * @param {Entry} contest
 * @param {string[][]} styles
 * @returns {Child[]}
 */
function contestParts({ name, reading, unit, arms }, styles) {
  return [
    html("h3", {}, `${name}, by ${readingLabel(reading, styles)}`),
    table(
      ["Rank", "Arm", "JDK", "GC", "Its own, 95% interval", "Against the baseline", "Launches"],
      arms.map((/** @type {Entry} */ arm) => [
        String(arm.rank ?? "–"),
        arm.name,
        String(arm.jdk),
        arm.gc,
        figureCell(arm.value, FORMATS[unit]),
        arm.is_baseline
          ? "baseline"
          : isKnown(arm.change)
            ? figureCell(arm.change, FORMATS.percent)
            : figureCell(arm.difference, FORMATS[unit]),
        String(arm.launches),
      ]),
    ),
  ];
}

/**
 * @param {Entry} curve
 * @param {string[][]} styles
 */
function heapChart({ name, reading, unit, arms, smallest_heap_bytes: smallest }, styles) {
  return chart(
    name,
    { label: "heap", format: FORMATS.bytes, log: 2 },
    { label: readingLabel(reading, styles), format: FORMATS[unit] },
    arms.map((/** @type {Entry} */ arm) => ({
      name: arm.name,
      joined: true,
      points: arm.points.map((/** @type {Entry} */ one) => pointAt(one.heap_bytes, one.value)),
    })),
    smallest ? [{ x: smallest, label: "smallest" }] : [],
  );
}

/**
 * @param {Entry[]} runs
 * @param {string[][]} styles
 */
function contests(runs, styles) {
  return section(
    "Arms",
    gallery(...runs.flatMap((run) => run.heap_curves ?? []).map((one) => heapChart(one, styles))),
    ...runs.flatMap((run) => run.versus ?? []).flatMap((one) => contestParts(one, styles)),
  );
}
