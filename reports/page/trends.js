// How the overhead changes: with the rate, between runs, and over the nights.

const OVERHEAD_AXIS = { label: "overhead", format: FORMATS.percent };
const RATE_AXIS = { label: "samples a second", format: FORMATS.count, log: 10 };
const MOST_HISTORIES_OPEN = 4;

/** @param {Entry[]} curves */
function costCurves(curves) {
  return section(
    "Cost curves",
    gallery(
      ...curves.map((curve) => {
        const drawn = chart(
          curve.curve,
          RATE_AXIS,
          OVERHEAD_AXIS,
          [
            {
              name: "",
              joined: true,
              points: curve.points.map((/** @type {Entry} */ one) =>
                pointAt(one.samples_per_second?.estimate, one.overhead),
              ),
            },
          ],
          Number.isFinite(curve.budget_limit) ? [{ y: curve.budget_limit, label: "budget" }] : [],
        );
        drawn?.append(
          html(
            "p",
            {},
            `A sample costs ${withInterval(curve.cost_per_sample_seconds, FORMATS.seconds)}.`,
          ),
        );
        return drawn;
      }),
    ),
  );
}

/** @param {Entry[]} comparisons */
function accuracy(comparisons) {
  const all = comparisons.flatMap((comparison) =>
    (comparison.accuracy ?? []).map((/** @type {Entry} */ one) => ({ ...one, comparison })),
  );
  const drawn = all.filter((one) => isKnown(one.error) && isKnown(one.comparison.overhead));
  return section(
    "Accuracy",
    gallery(
      ...[...grouped(drawn, (one) => one.type)].map(([type, ofType]) =>
        chart(
          type,
          OVERHEAD_AXIS,
          { label: "error of the worst share, in points", format: FORMATS.points },
          [...grouped(ofType, (one) => one.comparison.profiler)].map(([name, points]) => ({
            name,
            joined: true,
            points: points.map((one) => pointAt(one.comparison.overhead.estimate, one.error)),
          })),
          [{ y: 0, label: "" }],
        ),
      ),
    ),
    table(
      ["Comparison", "Overhead", "Error, in points", "In"],
      all.map((one) => [
        one.comparison.label,
        figureCell(one.comparison.overhead, FORMATS.percent),
        figureCell(one.error ?? one, FORMATS.points),
        one.worst_method,
      ]),
    ),
  );
}

/** @param {Entry[]} compared each later run against the first */
function differences(compared) {
  /** @type {(value: unknown) => string} */
  const shown = (value) => (Array.isArray(value) ? value.join(" ") : String(value ?? "(none)"));
  return section(
    "Differences",
    ...compared.flatMap((pair, i) => [
      html("h3", {}, `Run ${i + 2} against run 1`),
      table(
        ["", "Run 1", `Run ${i + 2}`, "Difference", "Verdict"],
        [...pair.comparisons, ...pair.benchmarks].map((row) => [
          row.label,
          figureCell(row.first, FORMATS[row.unit ?? "percent"]),
          figureCell(row.second, FORMATS[row.unit ?? "percent"]),
          figureCell(row.difference, row.unit ? FORMATS.percent : FORMATS.points),
          row.verdict,
        ]),
      ),
      table(
        ["What else differed", "Run 1", `Run ${i + 2}`],
        pair.what_else_differed.map((/** @type {Entry} */ one) => [
          one.what,
          shown(one.first),
          shown(one.second),
        ]),
      ),
    ]),
  );
}

/** @param {Entry} run */
function runName({ labels = {}, started }) {
  return (
    Object.entries(labels)
      .map((label) => label.join("="))
      .join(" ") || started
  );
}

/**
 * @param {Entry} series
 * @returns {Child[]}
 */
function historyParts({ nights, runs, changes, reading, unit, method_changes: methods }) {
  const isKernel = reading === "kernel";
  const first = runs - nights.length;
  return [
    gallery(
      chart(
        "Runs",
        { label: "run, from 0", format: String, whole: true },
        isKernel ? { label: "the kernel's figure", format: FORMATS[unit] } : OVERHEAD_AXIS,
        [
          {
            name: "",
            points: nights.map((/** @type {Interval} */ night, /** @type {number} */ i) =>
              pointAt(first + i, night),
            ),
          },
        ],
        [...changes, ...methods].flatMap(({ index, kind, to }) =>
          index > first ? { x: index - 0.5, label: kind ?? to } : [],
        ),
      ),
    ),
    table(
      ["Change", isKernel ? "By" : "In points", "From", "To"],
      changes.map((/** @type {Entry} */ change) => [
        html(
          "span",
          { class: change.status === "regression" ? "bad" : "plain" },
          `${change.kind}, ${change.status}`,
        ),
        figureCell(change.difference, isKernel ? FORMATS.percent : FORMATS.points),
        runName(change.run_before),
        runName(change.run_after),
      ]),
    ),
    table(
      ["Method", "In place of", "From"],
      methods.map((/** @type {Entry} */ { to, from, run_after: run }) => [to, from, runName(run)]),
    ),
  ];
}

/** @param {Entry | null} history */
function histories(history) {
  /** @type {(series: Entry) => boolean} */
  const regressed = ({ changes }) =>
    changes.some((/** @type {Entry} */ one) => one.status === "regression");
  /** @type {Entry[]} */
  const all = [...(history?.series ?? [])].sort(
    (a, b) => Number(regressed(b)) - Number(regressed(a)),
  );
  return section(
    "History",
    ...all.map((series, i) =>
      folded(
        `${regressed(series) ? "▲ regression: " : ""}${series.ended ? "ended: " : ""}${series.label}`,
        () => historyParts(series),
        i < MOST_HISTORIES_OPEN,
      ),
    ),
  );
}
