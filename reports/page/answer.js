// The top of the page: each kind of run's answer to its own question.

const MOST_LISTED = 8;
const MOST_COSTS_IN_A_LINE = 3;

/**
 * @param {string} tone
 * @param {...Child} children
 */
function lead(tone, ...children) {
  return html("p", { class: `lead ${tone}` }, ...children);
}

/**
 * @param {Entry} comparison
 * @param {string} text
 */
function linkTo(comparison, text) {
  return html("a", { href: `#${comparison.id}` }, text);
}

/**
 * @param {Entry[]} ofProfiler
 * @param {(comparison: Entry) => string} settingOf
 * @returns {Child[]}
 */
function costsOfProfiler(ofProfiler, settingOf) {
  /** @type {(one: Entry) => Child[]} */
  const cost = (one) => [
    isKnown(one.overhead) ? changeCell(one.overhead).content : "not measured",
    " on ",
    linkTo(one, settingOf(one)),
  ];
  if (ofProfiler.length <= MOST_COSTS_IN_A_LINE)
    return ofProfiler.flatMap((one, i) => [i > 0 && "; ", ...cost(one)]);
  const known = ofProfiler.filter(hasEstimate);
  const slower = known
    .filter((one) => one.verdict === "slower")
    .sort((a, b) => b.overhead.low - a.overhead.low);
  if (slower.length)
    return [`slower in ${slower.length} of ${ofProfiler.length}, most of all `, ...cost(slower[0])];
  const [loosest] = known.sort((a, b) => b.overhead.high - a.overhead.high);
  return loosest
    ? [`none of ${ofProfiler.length} shows a cost; the highest bound is in `, ...cost(loosest)]
    : [`none of ${ofProfiler.length} has a usable interval`];
}

/**
 * Its label comes second, because that may hold a whole command.
 * @param {Entry} comparison
 * @returns {Child[]}
 */
function loneAnswer(comparison) {
  const { sentence, label, budgets = [], failure, bill } = comparison;
  const hasVerdicts = budgets.length > 1 && !failure;
  const [finding, ...ofBudgets] = hasVerdicts ? sentence.split("; ") : [sentence];
  return [
    lead(standing(comparison).tone, `${finding}.`),
    html("p", { class: "quiet" }, label),
    bullets(ofBudgets.map((/** @type {string} */ verdict) => [verdict])),
    readingsTable(comparison, bill),
    ...remarkParts(comparison),
  ];
}

/**
 * @param {Entry[]} comparisons
 * @returns {Child[]}
 */
function costsAnswer(comparisons) {
  if (comparisons.length === 1) return loneAnswer(comparisons[0]);
  const overheads = comparisons.filter((one) => !one.versus);
  const settingOf = settingsThatDiffer(overheads);
  const profilers = [
    ...grouped(overheads, ({ profiler, baseline = "none" }) =>
      baseline === "none" ? profiler : `${profiler} against ${baseline}`,
    ),
  ];
  const metrics = [...new Set(overheads.map((one) => one.metric_name))];
  const lines = bullets(
    profilers.map(([name, all]) => [
      html("b", {}, `${name}: `),
      ...costsOfProfiler(all, settingOf),
    ]),
    MOST_LISTED,
  );
  if (lines) lines.className = "lead costs";
  const open = comparisons.filter((one) => one.remarks.next);
  return [
    lines,
    lines && html("p", { class: "quiet" }, `Added ${metrics.join(" or ")}, with 95% intervals.`),
    open.length > 0 &&
      html(
        "p",
        {},
        html("b", {}, "Next: "),
        open.length > 1 ? `${open.length} comparisons are still open. For ` : "for ",
        linkTo(open[0], open[0].label),
        `: ${open[0].remarks.next}.`,
      ),
  ];
}

/**
 * @param {Entry} run
 * @returns {Child[]}
 */
function unfinishedAnswer({ state, planned, never_ran: names }) {
  if (state === "complete") return [];
  return [
    lead(
      "bad",
      "The run did not finish.",
      names.length > 0 && ` Of the ${planned} planned, ${names.length} never ran.`,
    ),
    bullets(
      names.filter(Boolean).map((/** @type {string} */ name) => [name]),
      MOST_LISTED,
    ),
  ];
}

/**
 * The first line if anything is judged, and nothing otherwise.
 * @param {PageData} data
 * @param {Entry[]} comparisons
 * @returns {Child[]}
 */
function checksAnswer({ runs, checks, tally }, comparisons) {
  const isAlone = checks.length === 1 && comparisons.length === 1;
  const isJudged = checks.some(
    (check) => check.standing !== "no budget" && check.standing !== "skipped",
  );
  if (isAlone || !isJudged) return [];
  const isWhole = runs.every((run) => run.state === "complete");
  const troubles = checks.filter(
    ({ exit_code: code, name }) =>
      code !== 0 &&
      (isWhole || name !== "the whole run") &&
      !(comparisons.length === 1 && name === comparisons[0].label),
  );
  const byLabel = new Map(comparisons.map((one) => [one.label, one]));
  return [
    isWhole && lead("", `Of ${counted(checks.length, "check")}: ${tally}.`),
    bullets(
      troubles.map(({ name, message }) => {
        const comparison = byLabel.get(name);
        return [comparison ? linkTo(comparison, name) : html("b", {}, name), `: ${message}`];
      }),
      MOST_LISTED,
    ),
  ];
}

/**
 * @param {PageData} data
 * @param {Entry[]} comparisons
 */
function answer(data, comparisons) {
  const { runs, compared, readings, history } = data;
  const chance = runs.length === 1 && runs[0].chance;
  // These runs compare JVMs only as a means, and a cause is its own check.
  const subjects = runs.flatMap((run) => [
    ...(run.calibration ?? []).flatMap(calibrationAnswer),
    ...kernelsAnswer(run),
    ...causesAnswer(run.causes ?? []),
  ]);
  const measured = comparisons.filter((one) => !one.isMeans);
  const parts = [
    ...historyAnswer(history, runs.length === 0),
    ...runs.flatMap(unfinishedAnswer),
    ...differencesAnswer(compared),
    ...subjects,
    ...(measured.length || !subjects.length ? checksAnswer(data, comparisons) : []),
    ...(measured.length > 1 ? runs.flatMap((run) => contestsAnswer(run, readings)) : []),
    ...costsAnswer(measured),
    measured.length > 0 &&
      chance &&
      html(
        "p",
        { class: "quiet" },
        `${chance.slower_or_faster} of ${chance.comparisons} came out slower or faster. ` +
          `Chance alone would seldom give more than ${chance.most_by_chance}.`,
      ),
  ];
  return parts.some(Boolean) && html("div", { class: "answer" }, ...parts);
}
