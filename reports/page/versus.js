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
 * @param {Entry} arm
 * @param {string} unit
 */
function againstBaseline({ change, difference }, unit) {
  return isKnown(change) ? changeCell(change) : figureCell(difference, signed(FORMATS[unit]));
}

/**
 * @param {Entry} run
 * @param {string[][]} styles
 * @returns {Child[]}
 */
function contestsAnswer(run, styles) {
  return (run.versus ?? []).slice(0, MOST_LISTED).flatMap((/** @type {Entry} */ contest) => {
    /** @type {Entry[]} */
    const arms = contest.arms;
    /** @type {Record<string, string>} */
    const words = { slower: "worse", faster: "better", negligible: "the same" };
    const baseline = arms.find((arm) => arm.is_baseline)?.name;
    return [
      lead("", `${contest.name}: ${readingLabel(contest.reading, styles)}, against ${baseline}`),
      bullets(
        arms
          .filter((arm) => !arm.is_baseline)
          .map((arm) => [
            html("b", {}, arm.name),
            ` is ${words[arm.verdict] ?? arm.verdict}: `,
            againstBaseline(arm, contest.unit).content,
          ]),
      ),
    ];
  });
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
      ["Arm", "Rank", "Against the baseline", "Its own, 95% interval", "JDK", "GC", "Launches"],
      arms.map((/** @type {Entry} */ arm) => [
        arm.name,
        String(arm.rank ?? "–"),
        arm.is_baseline ? "baseline" : againstBaseline(arm, unit),
        figureCell(arm.value, FORMATS[unit]),
        String(arm.jdk),
        arm.gc,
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
