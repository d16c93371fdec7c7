// Grids: the comparisons as a heat map, and the tests.

/**
 * @param {Entry[]} entries
 * @param {(entry: Entry) => string} rowOf
 * @param {(entry: Entry) => string} columnOf
 * @param {(entries: Entry[]) => SortedCell} cellOf
 */
function grid(entries, rowOf, columnOf, cellOf) {
  const columns = [...grouped(entries, columnOf).keys()];
  return table(
    ["", ...columns],
    [...grouped(entries, rowOf)].map(([name, row]) => {
      const cells = grouped(row, columnOf);
      return [
        name,
        ...columns.map((column) => {
          const found = cells.get(column);
          return found ? cellOf(found) : { content: "", key: -Infinity };
        }),
      ];
    }),
  );
}

/**
 * Gives what names a comparison among these, apart from its profiler.
 * @param {Entry[]} comparisons
 * @returns {(comparison: Entry) => string}
 */
function settingsThatDiffer(comparisons) {
  const keys = ["run", "workload", "variant", "jdk", "gc", "cores", "metric_name"].filter(
    (key) => key === "workload" || comparisons.some((one) => one[key] !== comparisons[0][key]),
  );
  return (one) =>
    keys
      .flatMap((key) =>
        key === "jdk"
          ? `JDK ${one.jdk}`
          : key === "cores"
            ? counted(one.cores, "core")
            : (one[key] ?? []),
      )
      .join(", ");
}

/** @param {Entry[]} comparisons */
function heatMap(comparisons) {
  const known = comparisons.filter(hasEstimate),
    rowOf = settingsThatDiffer(known);
  const columns = grouped(known, (one) => one.profiler).size,
    rows = grouped(known, rowOf).size;
  // A grid that is mostly holes says less than the list above it.
  if (columns < 2 || rows < 2 || rows === known.length || rows * columns > 3 * known.length)
    return false;
  const hottest = Math.max(0.01, ...known.map((one) => one.overhead.low));
  return section(
    "Heat map",
    html("p", { class: "quiet" }, "The stronger the colour, the higher the interval's low end."),
    grid(
      known,
      rowOf,
      (one) => one.profiler,
      (cell) => ({
        key: cell[0].overhead.estimate,
        content: html(
          "div",
          {},
          ...cell.map(({ overhead }) =>
            html(
              "div",
              {
                class: "heat figure",
                style: `--heat:${Math.sqrt(Math.max(0, overhead.low) / hottest)}`,
              },
              withInterval(overhead, FORMATS.percent),
            ),
          ),
        ),
      }),
    ),
  );
}

/** @param {Entry[]} runs */
function testsAndSkips(runs) {
  /** @type {Record<string, string>} */
  const tones = { passed: "good", skipped: "quiet" };
  const skips = runs
    .flatMap((run) => run.skipped ?? [])
    .map((one) => ({
      name: `${one.name}, JDK ${one.jdk}, ${one.gc}`,
      status: "skipped",
      reason: one.reason,
    }));
  const tests = runs.flatMap((run) => run.tests ?? []);
  return section(
    tests.length ? "Tests" : "Skipped",
    table(
      ["Name", "Status", "Notes"],
      [...tests, ...skips].map((one) => [
        one.name,
        html("span", { class: tones[one.status] ?? "bad" }, one.status),
        [one.reason ?? [], one.seen ?? [], one.notes ?? []].flat().join("; "),
      ]),
    ),
  );
}
