// How the overhead changes: with the rate, and between runs.

const OVERHEAD_AXIS = { label: "overhead", format: FORMATS.percent };
const RATE_AXIS = { label: "samples a second", format: FORMATS.count, log: 10 };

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
          Number.isFinite(curve.budget_limit)
            ? [{ y: curve.budget_limit, label: `budget ${FORMATS.share(curve.budget_limit)}` }]
            : [],
        );
        drawn?.append(
          html(
            "p",
            {},
            `A sample costs ${withInterval(curve.cost_per_sample_seconds, FORMATS.seconds)}.`,
          ),
        );
        return drawn ?? missingChart(curve.curve, "no interval has both a rate and an overhead");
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
        changeCell(one.comparison.overhead),
        figureCell(one.error ?? one, FORMATS.points),
        one.worst_method,
      ]),
    ),
  );
}

/**
 * @param {Entry[]} compared
 * @returns {Child[]}
 */
function differencesAnswer(compared) {
  return compared.flatMap((pair, i) => {
    const rows = [...pair.comparisons, ...pair.benchmarks];
    const changed = rows.filter((row) => ["higher", "lower"].includes(row.verdict));
    return [
      lead(
        "",
        `Run ${i + 2} against run 1: ${changed.length} of the ${rows.length} that both have differ.`,
      ),
      bullets(
        changed.map(({ label, verdict, difference, unit }) => [
          `${label} is ${verdict}: `,
          unit
            ? withInterval(difference, FORMATS.percent)
            : `${withInterval(difference, FORMATS.points)} points`,
        ]),
        MOST_LISTED,
      ),
    ];
  });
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
