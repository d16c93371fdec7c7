const MOST_COMPARISONS_OPEN = 2;

/** @param {Entry[]} runs */
function comparisonsOf(runs) {
  return runs.flatMap((run, i) =>
    run.comparisons.map((/** @type {Entry} */ one) =>
      runs.length > 1 ? { ...one, run: `run ${i + 1}`, label: `Run ${i + 1}: ${one.label}` } : one,
    ),
  );
}

/**
 * @typedef {object} PageData
 * @property {Entry[]} runs
 * @property {Entry[]} checks of all runs
 * @property {string} tally
 * @property {Entry[]} compared
 * @property {string[][]} readings
 * @property {Entry | null} history
 */

/** @param {PageData} data */
function drawPage(data) {
  const { runs, compared, readings, history } = data;
  const comparisons = comparisonsOf(runs);
  const details = comparisons.map((one, i) =>
    filled(
      folded(
        one.label,
        () => comparisonParts(one, readings),
        comparisons.length <= MOST_COMPARISONS_OPEN,
      ),
      { id: `comparison-${i + 1}` },
      [],
    ),
  );
  const sections = [
    contests(runs, readings),
    forest(comparisons, details),
    differences(compared),
    heatMap(comparisons),
    section("Details", ...details),
    costCurves(runs.flatMap((run) => run.curves ?? [])),
    accuracy(comparisons),
    causeMatrix(runs.flatMap((run) => run.causes ?? [])),
    testsAndSkips(runs),
    machines(runs),
    histories(history),
    repeating(runs),
  ].flatMap((node) => node || []);
  const origins = runs.map((run, i) =>
    html(
      "p",
      { class: "quiet" },
      [
        runs.length > 1 ? `Run ${i + 1}` : [],
        run.started ?? [],
        run.machine_name ?? run.machine?.kind ?? [],
        Object.entries(run.labels ?? {}).map((label) => label.join("=")),
      ]
        .flat()
        .join(" · "),
    ),
  );
  document.title = `tare, ${runs.map(runName).join(" and ") || "history"}`;
  document.body.append(
    pageHeader(sections),
    html("main", {}, ...origins, answer(data, comparisons), ...sections),
  );
}

drawPage(JSON.parse(document.getElementById("data")?.textContent ?? ""));
