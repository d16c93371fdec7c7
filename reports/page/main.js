const MOST_COMPARISONS_OPEN = 2;
const MOST_COMPARISONS_PRINTED = 8;

/**
 * @param {Entry[]} runs
 * @returns {Entry[]}
 */
function comparisonsOf(runs) {
  return runs
    .flatMap((run, i) =>
      (run.comparisons ?? []).map((/** @type {Entry} */ one) => ({
        ...one,
        isMeans: Boolean(run.calibration ?? run.benchmarks) && one.verdict !== "invalid",
        ...(runs.length > 1 && { run: `run ${i + 1}`, label: `Run ${i + 1}: ${one.label}` }),
      })),
    )
    .map((one, i) => ({ ...one, id: `comparison-${i + 1}` }));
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
  const details = comparisons.map((one) =>
    folded(
      one.label,
      () => comparisonParts(one, readings, comparisons.length === 1 && !one.isMeans),
      comparisons.length <= MOST_COMPARISONS_OPEN && !one.isMeans,
      {
        id: one.id,
        class: comparisons.length <= MOST_COMPARISONS_PRINTED && !one.isMeans ? "printed" : "",
      },
    ),
  );
  const trend = histories(history),
    hasRegressed = history?.regressions > 0;
  const sections = [
    hasRegressed && trend,
    differences(compared),
    calibrations(runs),
    kernels(runs),
    causeMatrix(runs.flatMap((run) => run.causes ?? [])),
    contests(runs, readings),
    forest(comparisons, details),
    heatMap(comparisons.filter((one) => !one.isMeans)),
    costCurves(runs.flatMap((run) => run.curves ?? [])),
    accuracy(comparisons),
    testsAndSkips(runs),
    section("Details", ...details),
    !hasRegressed && trend,
    repeating(runs),
    machines(runs),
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
    html("main", {}, answer(data, comparisons), ...origins, ...sections),
  );
  watchFolds();
}

drawPage(JSON.parse(document.getElementById("data")?.textContent ?? ""));
