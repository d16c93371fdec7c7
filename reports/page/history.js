// Each series over the nights.

const MOST_HISTORIES_OPEN = 4;
const TICK_CHARACTERS = 10;

/** @param {Entry} run */
function runName({ labels = {}, started }) {
  return (
    Object.entries(labels)
      .map((label) => label.join("="))
      .join(" ") || started
  );
}

/** @param {Entry} run */
function runNameAndDate(run) {
  const name = runName(run);
  return !run.started || name === run.started ? name : `${name} (${run.started.slice(0, 10)})`;
}

/** @param {Entry} series */
function regressionsOf({ changes }) {
  return changes.filter((/** @type {Entry} */ one) => one.status === "regression");
}

/**
 * @param {Entry} series
 * @returns {{level: Axis, change: Format, unit: string}}
 */
function seriesFormats({ reading, unit }) {
  return reading === "kernel"
    ? {
        level: { label: "the kernel's figure", format: FORMATS[unit] },
        change: FORMATS.percent,
        unit: "",
      }
    : { level: OVERHEAD_AXIS, change: FORMATS.points, unit: " points" };
}

/**
 * @param {Entry | null} history
 * @param {boolean} isAlone whether the page has nothing else
 * @returns {Child[]}
 */
function historyAnswer(history, isAlone) {
  /** @type {Entry[]} */
  const all = history?.series ?? [];
  /** @type {(series: Entry, i: number) => HTMLElement} */
  const link = (series, i) => html("a", { href: `#series-${i + 1}` }, series.label);
  const regressions = all.flatMap((series, i) =>
    regressionsOf(series).map((/** @type {Entry} */ one) => {
      const { change, unit } = seriesFormats(series);
      return [
        link(series, i),
        `: ${withInterval(one.difference, change)}${unit}, `,
        one.kind === "creep" ? "crept in by " : "first in ",
        `${runNameAndDate(one.run_after)}, after ${runNameAndDate(one.run_before)}.`,
      ];
    }),
  );
  const ended = all.flatMap((series, i) =>
    series.ended ? [[link(series, i), ` ended with ${runNameAndDate(series.last_run)}.`]] : [],
  );
  return [
    regressions.length === 1 && lead("bad", "▲ A new regression in ", ...regressions[0]),
    regressions.length > 1 && lead("bad", `▲ ${regressions.length} new regressions`),
    regressions.length > 1 && bullets(regressions, MOST_LISTED),
    isAlone && !regressions.length && lead("", `No new regression in ${all.length} series.`),
    bullets(ended, MOST_LISTED),
  ];
}

/**
 * @param {Entry} series
 * @param {Record<string, Entry>} runsById
 */
function nightsChart(series, runsById) {
  /** @type {(Interval & {run: string})[]} */
  const nights = series.nights;
  const first = series.runs - nights.length;
  /** @type {(index: number) => Entry} */
  const runAt = (index) => runsById[nights[index - first]?.run] ?? {};
  /** @type {Format} */
  const build = (index) => {
    const { labels = {} } = runAt(index);
    const text = String(labels.build ?? Object.values(labels)[0] ?? "");
    return text.length > TICK_CHARACTERS ? `${text.slice(0, TICK_CHARACTERS - 1)}…` : text;
  };
  return chart(
    "Runs",
    {
      label: "run",
      format: build,
      below: (index) => runAt(index).started?.slice(5, 10) ?? "",
      whole: true,
    },
    seriesFormats(series).level,
    [
      {
        name: "",
        points: nights.map((night, i) => ({
          ...pointAt(first + i, night),
          name: runNameAndDate(runAt(first + i)),
        })),
      },
    ],
    [...series.changes, ...series.method_changes].flatMap(({ index, kind }) =>
      index > first ? { x: index - 0.5, label: kind ?? "method" } : [],
    ),
  );
}

/**
 * @param {Entry} series
 * @param {Record<string, Entry>} runsById
 * @returns {Child[]}
 */
function historyParts(series, runsById) {
  const { change: format, unit } = seriesFormats(series);
  return [
    table(
      ["Change", unit ? "In points" : "By", "From", "To"],
      series.changes.map((/** @type {Entry} */ change) => [
        html(
          "span",
          { class: change.status === "regression" ? "bad" : "plain" },
          `${change.kind}, ${change.status}`,
        ),
        figureCell(change.difference, format),
        runNameAndDate(change.run_before),
        runNameAndDate(change.run_after),
      ]),
    ),
    gallery(nightsChart(series, runsById)),
    table(
      ["Method", "In place of", "From"],
      series.method_changes.map((/** @type {Entry} */ { to, from, run_after: run }) => [
        to,
        from,
        runNameAndDate(run),
      ]),
    ),
  ];
}

/** @param {Entry | null} history */
function histories(history) {
  /** @type {Entry[]} */
  const all = history?.series ?? [];
  return section(
    "History",
    ...all
      .map((series, i) => ({
        series,
        id: `series-${i + 1}`,
        regressed: regressionsOf(series).length > 0,
      }))
      .sort((a, b) => Number(b.regressed) - Number(a.regressed))
      .map(({ series, id, regressed }, place) =>
        folded(
          `${regressed ? "▲ regression: " : ""}${series.ended ? "ended: " : ""}${series.label}`,
          () => historyParts(series, history?.runs),
          place < MOST_HISTORIES_OPEN,
          { id, class: regressed ? "printed" : "" },
        ),
      ),
  );
}
