// One comparison in full.

const SIDES = ["baseline", "profiled"];
const SECONDS_AXIS = { label: "seconds", format: FORMATS.count };

// One side's reading says nothing once its ends are this many times apart, as in readings.c.
const WIDEST_RATIO = 1000;
const RAISE_PAIRS = `${TOO_FEW}; raise --pairs`;

/** @param {Entry} comparison */
function pairsChart(comparison) {
  const { log_ratios: used, overhead, metric_name: metric, swap } = comparison;
  // tare 0.1.0 did not keep the values that it had levelled, so its estimate is not their mean.
  const isRaw = !used && swap?.levelled;
  const points = (used ?? comparison.clock_log_ratios).map(
    (/** @type {number | null} */ ratio, /** @type {number} */ i) => ({
      x: i + 1,
      y: Math.expm1(ratio ?? NaN),
    }),
  );
  const hasLine = hasEstimate(comparison) && !isRaw;
  const label =
    `change in ${metric}${isRaw ? ", before levelling" : ""}` +
    (hasLine ? `, around ${withInterval(overhead, FORMATS.percent)}` : "");
  return chart(
    "Pairs",
    { label: "pair", format: FORMATS.count, whole: true },
    { label, format: FORMATS.percent },
    [{ name: "", points }],
    [0, ...(hasLine ? [overhead.estimate] : [])].map((y) => ({ y, label: "" })),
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
          return isKnown(added) ? { ...pointAt(x, added), name: names[x] } : [];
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
        points: names.map((name, x) => ({ ...pointAt(x, latency[name][side]), name })),
      })),
    ),
    table: table(
      ["Latency", "Change", "Budget"],
      names.map((name) => [
        name,
        saysNothing(latency[name].change)
          ? RAISE_PAIRS
          : figureCell(latency[name].change, FORMATS.percent),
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
      figureCell(estimate, kind === "share" ? FORMATS.percent : (FORMATS[unit] ?? FORMATS.count)),
      verdict,
    ]),
  );
}

/**
 * @param {Entry} reading
 * @param {string} column
 * @param {Format} format
 */
function readingCell(reading, column, format) {
  const figure = reading[column];
  if (column === "difference") return isKnown(figure) ? figureCell(figure, signed(format)) : "–";
  if (figure?.low > 0 && figure.high > WIDEST_RATIO * figure.low) return RAISE_PAIRS;
  return isKnown(figure) || column === "profiled" ? figureCell(figure, format) : "–";
}

/**
 * @param {Entry} comparison
 * @param {string[][]} styles each reading's name, label and format
 */
function readingsTable(comparison, styles) {
  const { readings = {}, versus } = comparison;
  const sides = versus ? SIDES.map((side) => sideName(comparison, side)) : ["Baseline", "Profiled"];
  return table(
    ["Reading", ...sides, "Difference"],
    styles
      .filter(([name]) => readings[name])
      .map(([name, label, format]) => [
        label.startsWith(" ") ? html("span", { class: "part" }, label.trim()) : label,
        ...[...SIDES, "difference"].map((column) =>
          readingCell(readings[name], column, FORMATS[format]),
        ),
      ]),
  );
}

/**
 * @param {Entry} comparison
 * @param {string[][]} styles
 * @returns {string[][]} those, and one for each reading that they lack
 */
function withCounters({ readings = {} }, styles) {
  const counters = Object.keys(readings)
    .filter((name) => !styles.some(([known]) => known === name))
    .map((name) => [
      name,
      name.replace("_per_operation", " per operation"),
      name.includes("-clock_") ? "nanoseconds" : "count",
    ]);
  return [...styles, ...counters];
}

/**
 * Each chart that can be drawn, and then why each other cannot.
 * @param {Entry} comparison
 * @param {Child} latency
 * @returns {Child[]}
 */
function chartsOf(comparison, latency) {
  const { scope, readings = {}, profiled_detail: detail, has_recording: recorded } = comparison;
  const whole = scope === "process" && "the command was timed from start to exit";
  const unkept = !detail && "this result kept nothing of its first pair's launches";
  const gcUnknown = readings.gc_count?.profiled?.unavailable;
  const splitUnknown = readings.application_cpu_seconds_per_operation?.difference?.unavailable;
  /** @type {[string, Child, string][]} */
  const charts = [
    ["Pairs", pairsChart(comparison), "no pair gave a ratio"],
    ["Warm-up", warmupChart(comparison), whole || unkept || "no rate was read during the warm-up"],
    ["CPU split", cpuSplitChart(comparison), whole || splitUnknown || "no thread's CPU was read"],
    [
      "GC pauses",
      pausesChart(comparison),
      gcUnknown || unkept || "no pause was logged in the first pair's window",
    ],
    [
      "Flame graph",
      flameGraph(detail?.flame),
      recorded
        ? unkept || "the recording is over 4 MB or has no stacks; try tare snapshot on it"
        : "the profiled side left no recording",
    ],
  ];
  const drawn = charts.map(([, node]) => node);
  return [
    gallery(drawn[0], latency, ...drawn.slice(1, -1)),
    drawn.at(-1),
    ...charts.map(([title, node, why]) => !node && missingChart(title, why)),
  ];
}

/**
 * What must be read with the verdict.
 * @param {Entry} comparison
 * @returns {Child[]}
 */
function remarkParts({ remarks }) {
  /** @type {(label: string, text: string | null) => Child} */
  const line = (label, text) => text && html("p", {}, html("b", {}, `${label}: `), `${text}.`);
  return [
    line("Running cost", remarks.running_cost),
    line("Changed clearly", remarks.changes.join("; ")),
    ...remarks.warnings.map((/** @type {string} */ warning) =>
      html("p", { class: "unsure" }, `⚠ ${warning}.`),
    ),
    line("Next", remarks.next),
  ];
}

/**
 * @param {Entry} comparison
 * @param {string[][]} styles
 * @param {boolean} isAnswered whether the top of the page has its verdict and remarks
 * @returns {Child[]}
 */
function comparisonParts(comparison, styles, isAnswered) {
  const { evidence, failure, placement, remarks, schedule_reason: why } = comparison;
  const latency = latencyParts(comparison);
  return [
    ...(isAnswered ? [] : [html("p", {}, `${comparison.sentence}.`), ...remarkParts(comparison)]),
    !isAnswered && readingsTable(comparison, comparison.bill),
    failure?.command && html("pre", {}, `${failure.command}\n\n${failure.last_output ?? ""}`),
    budgetsTable(comparison),
    ...explanationParts(comparison),
    ...(comparison.pairs
      ? chartsOf(comparison, latency.chart)
      : [missingChart("Pairs", "none was finished")]),
    latency.table,
    !failure && readingsTable(comparison, withCounters(comparison, styles)),
    facts([
      ["Pairs", `${comparison.pairs}, in ${FORMATS.seconds(comparison.seconds)}`],
      ["Set aside", remarks.set_aside],
      ["Schedule", why ? `${remarks.schedule}, because ${why}` : remarks.schedule],
      [
        "Trading",
        remarks.was_traded &&
          "the JVMs passed the profiler back and forth, so that their own difference cancels",
      ],
      ["Pilot", remarks.pilot],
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
