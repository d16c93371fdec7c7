// One comparison in full.

const SIDES = ["baseline", "profiled"];
const SECONDS_AXIS = { label: "seconds", format: FORMATS.count };

/** @param {Entry} comparison */
function pairsChart({ log_ratios: ratios, overhead, metric_name: metric }) {
  const points = ratios.map((/** @type {number | null} */ ratio, /** @type {number} */ i) => ({
    x: i + 1,
    y: Math.expm1(ratio ?? NaN),
  }));
  return chart(
    "Pairs",
    { label: "pair", format: FORMATS.count, whole: true },
    { label: `change in ${metric}`, format: FORMATS.percent },
    [{ name: "", points }],
    isKnown(overhead) ? [{ y: overhead.estimate, label: "estimate" }] : [],
  );
}

/** @param {Entry} comparison */
function warmupChart(comparison) {
  return chart(
    "Warm-up",
    SECONDS_AXIS,
    { label: "operations a second, in the first pair", format: FORMATS.count },
    SIDES.map((name) => ({
      name: sideName(comparison, name),
      joined: true,
      points: (comparison[`${name}_detail`]?.warmup ?? [])
        .map(fieldsOf)
        .map((/** @type {number[]} */ [x, y]) => ({ x, y })),
    })),
  );
}

/** @param {Entry} comparison */
function pausesChart(comparison) {
  const pauses = SIDES.flatMap((side) =>
    (comparison[`${side}_detail`]?.pauses ?? [])
      .map(fieldsOf)
      .map((/** @type {[number, number, string]} */ [x, y, cause]) => ({
        x,
        y,
        name: `${cause}, ${sideName(comparison, side)}`,
      })),
  );
  return chart(
    "GC pauses",
    SECONDS_AXIS,
    { label: "in the first pair's window", format: FORMATS.seconds },
    [...grouped(pauses, ({ name }) => name)].map(([name, points]) => ({ name, points })),
  );
}

/** @param {Entry} comparison */
function cpuSplitChart({ readings = {} }) {
  const roles = ["application", "gc", "jit", "profiler", "other"];
  const names = ["application", "GC", "JIT", "profiler", "other"];
  return chart(
    "CPU split",
    { label: "threads", format: (x) => names[x] ?? "", whole: true },
    { label: "what is added to an operation", format: FORMATS.seconds },
    [
      {
        name: "",
        points: roles.flatMap((role, x) => {
          const added = readings[`${role}_cpu_seconds_per_operation`]?.difference;
          return isKnown(added) ? pointAt(x, added) : [];
        }),
      },
    ],
    [{ y: 0, label: "" }],
  );
}

/** @param {Entry} comparison */
function latencyParts({ latency }) {
  const names = Object.keys(latency ?? {}).filter((name) => isKnown(latency[name]?.change));
  return {
    chart: chart(
      "Latency",
      { label: "percentile", format: (x) => names[x] ?? "", whole: true },
      { label: "from when a request was due", format: FORMATS.seconds },
      SIDES.map((side) => ({
        name: side,
        joined: true,
        points: names.map((name, x) => pointAt(x, latency[name][side])),
      })),
    ),
    table: table(
      ["Latency", "Change", "Budget"],
      names.map((name) => [
        name,
        figureCell(latency[name].change, FORMATS.percent),
        latency[name].budget &&
          `${latency[name].budget}, at ${FORMATS.share(latency[name].budget_limit)}`,
      ]),
    ),
  };
}

/**
 * @param {Entry} comparison
 * @returns {Child[]}
 */
function explanationParts(comparison) {
  const { explanation, explanation_unavailable: whyNot } = comparison;
  if (whyNot) return [html("p", {}, `The explanation is unavailable, because ${whyNot}.`)];
  if (!explanation) return [];
  /** @type {(heading: string, rows: Entry[]) => Child} */
  const ranking = (heading, rows) =>
    table(
      [heading, "Share of the baseline's CPU"],
      rows.map((row) => [row.frame ?? row.package, figureCell(row.share, FORMATS.percent)]),
    );
  return [
    ranking("Frame", explanation) ?? html("p", {}, "No frame differs in CPU by more than noise."),
    ranking("Package", comparison.explanation_by_package ?? []),
    differentialFlameGraph(comparison.explanation_flame ?? []),
    ...(comparison.explanation_warnings ?? []).map((/** @type {string} */ warning) =>
      html("p", { class: "unsure" }, `⚠ ${warning}.`),
    ),
  ];
}

/** @param {Entry} comparison */
function budgetsTable({ budgets = [] }) {
  return table(
    ["Budget", "Limit", "Measured", "Verdict"],
    budgets.map((/** @type {Entry} */ { reading, kind, unit, limit, estimate, verdict }) => [
      kind === "level" ? `${reading} itself` : `change in ${reading}`,
      FORMATS[unit]?.(limit),
      figureCell(estimate, kind === "share" ? FORMATS.percent : FORMATS[unit] ?? FORMATS.count),
      verdict,
    ]),
  );
}

/**
 * @param {Entry} comparison
 * @param {string[][]} styles each reading's name, label and format
 */
function readingsTable(comparison, styles) {
  const { readings = {}, versus } = comparison;
  const sides = versus ? SIDES.map((side) => sideName(comparison, side)) : ["Baseline", "Profiled"];
  const others = Object.keys(readings).filter((name) => !styles.some(([known]) => known === name));
  return table(
    ["Reading", ...sides, "Difference"],
    [
      ...styles,
      ...others.map((name) => [name, name.replace("_per_operation", " per operation"), "count"]),
    ]
      .filter(([name]) => readings[name])
      .map(([name, label, format]) => [
        label,
        ...[...SIDES, "difference"].map((side) =>
          isKnown(readings[name][side]) || side === "profiled"
            ? figureCell(readings[name][side], FORMATS[format])
            : "–",
        ),
      ]),
  );
}

/**
 * @param {Entry} comparison
 * @param {string[][]} styles
 * @returns {Child[]}
 */
function comparisonParts(comparison, styles) {
  const { evidence, failure, placement, schedule, schedule_reason: why } = comparison;
  const latency = latencyParts(comparison);
  return [
    html("p", {}, `${comparison.sentence}.`),
    ...(comparison.warnings ?? []).map((/** @type {string} */ warning) =>
      html("p", { class: "unsure" }, `⚠ ${warning}.`),
    ),
    failure?.command && html("pre", {}, `${failure.command}\n\n${failure.last_output ?? ""}`),
    budgetsTable(comparison),
    ...explanationParts(comparison),
    gallery(
      pairsChart(comparison),
      latency.chart,
      warmupChart(comparison),
      cpuSplitChart(comparison),
      pausesChart(comparison),
    ),
    latency.table,
    flameGraph(comparison.profiled_detail?.flame),
    !failure && readingsTable(comparison, styles),
    facts([
      ["Pairs", `${comparison.pairs}, in ${FORMATS.seconds(comparison.seconds)}`],
      ["Schedule", why ? `${schedule}, because ${why}` : schedule],
      ["CPUs", placement?.sides && `${placement.sides.join(" and ")} (${placement.policy ?? "?"})`],
      [
        "Window",
        comparison.window_seconds &&
          `${FORMATS.seconds(comparison.window_seconds)}; a rarer cost is not in it`,
      ],
      ["Evidence", evidence?.note ? `${evidence.samples ?? ""} ${evidence.note}` : "unavailable"],
      ["JDK", comparison.jdk_version],
      ["JVM measured", comparison.measured_jvm],
      [
        "Flags",
        Object.values(comparison.flags?.profiled ?? {})
          .flat()
          .join(" "),
      ],
    ]),
  ];
}
