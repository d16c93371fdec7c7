// The page of GC logs and recordings. Each JVM is a column, and the columns share their scales.

/** @typedef {{subject: Entry, view: Stretch, whole: Stretch, charts: HTMLElement}} Pane */

const FEWEST_BUCKETS_SHOWN = 8;

/**
 * A short uptime is easier to find in a log than a date.
 * @param {Entry} subject
 */
function showsDates({ timeline, observed_seconds }) {
  const uptime = timeline?.uptime_seconds;
  return Boolean(timeline?.time) && (uptime === null || uptime + observed_seconds > 3600);
}

/** @param {Entry | null | undefined} moment */
function momentText(moment) {
  const uptime = moment?.uptime_seconds ?? null;
  if (moment?.time && (uptime === null || uptime >= 3600)) return moment.time.slice(0, 19) + "Z";
  return uptime === null ? "" : `${uptime.toFixed(1)} s`;
}

/**
 * Where a finding is marked, in seconds since the period began.
 * @param {Entry} finding
 * @returns {number | null}
 */
function placeOfFinding({ evidence }) {
  return (evidence?.worst ?? evidence?.last)?.at_seconds ?? null;
}

/** @param {Pane[]} panes */
function drawCharts(panes) {
  const names = panes.flatMap(({ subject }) => subject.timeline.causes.map(causeName));
  const causes = [...new Set(names)];
  const widths = panes.map(({ charts }) => Math.max(280, charts.clientWidth));
  const figures = GC_CHARTS.map(({ title, layersOf, format, lacks }) => {
    const layers = panes.map(({ subject, view }) =>
      layersOf(subject, view, causes).filter(({ samples }) => samples.length),
    );
    const highest = layers
      .flat()
      .filter(({ shape }) => shape !== "faint")
      .reduce((most, { samples }) => Math.max(most, ...samples.map(({ y }) => y)), 0);
    /** @type {(number | undefined)[]} */
    const limits = panes.map(({ subject }) =>
      layersOf === heapLayers ? (subject.jvm?.heap_max_bytes ?? undefined) : undefined,
    );
    const nearLimits = limits.map((limit = 0) => (limit < 4 * highest ? limit : 0));
    const top = 1.1 * Math.max(highest, ...nearLimits) || 1;
    return panes.map((pane, i) => {
      const { subject, view } = pane;
      if (!layers[i].length) {
        const why = lacks && subject.unavailable[lacks];
        const text = why ? `unavailable, because ${why}` : "nothing in this stretch";
        return lacks ? html("p", { class: "quiet" }, `${title}: ${text}.`) : "";
      }
      const { time, uptime_seconds, at_seconds } = subject.timeline;
      const dated = showsDates(subject);
      const flags = subject.findings.flatMap(
        (/** @type {Entry} */ finding, /** @type {number} */ index) => {
          const x = placeOfFinding(finding);
          return x === null ? [] : { x, number: index + 1 };
        },
      );
      const origin = (dated ? Date.parse(time) / 1000 : uptime_seconds) - at_seconds;
      const plot = { layers: layers[i], view, top, limit: limits[i], format, flags, origin, dated };
      return timeChart(title, plot, widths[i], (stretch) => zoomPane(panes, pane, stretch));
    });
  });
  panes.forEach(({ charts }, i) => charts.replaceChildren(...figures.map((row) => row[i])));
}

/**
 * @param {Pane[]} panes
 * @param {Pane} pane
 * @param {Stretch} stretch
 */
function zoomPane(panes, pane, { from, to }) {
  const { whole, subject } = pane;
  const shortest = FEWEST_BUCKETS_SHOWN * subject.timeline.bucket_seconds;
  const length = Math.min(whole.to - whole.from, Math.max(shortest, to - from));
  const start = Math.max(whole.from, Math.min(whole.to - length, (from + to - length) / 2));
  pane.view = { from: start, to: start + length };
  drawCharts(panes);
}

/**
 * @param {string} label
 * @param {() => void} act
 */
function actionButton(label, act) {
  const button = html("button", {}, label);
  button.addEventListener("click", act);
  return button;
}

/**
 * @param {Pane[]} panes
 * @param {Pane} pane
 */
function zoomControls(panes, pane) {
  /** @type {[string, number, number][]} how far each end moves, in lengths of the view */
  const moves = [
    ["Zoom in", 0.25, -0.25],
    ["Zoom out", -0.5, 0.5],
    ["Earlier", -0.5, -0.5],
    ["Later", 0.5, 0.5],
  ];
  return html(
    "div",
    { class: "controls zoom" },
    ...moves.map(([label, start, end]) =>
      actionButton(label, () => {
        const { from, to } = pane.view;
        zoomPane(panes, pane, { from: from + start * (to - from), to: to + end * (to - from) });
      }),
    ),
    actionButton("All", () => zoomPane(panes, pane, pane.whole)),
  );
}

/**
 * @param {Entry} finding
 * @param {number} index
 * @param {((place: number) => void) | undefined} show
 */
function findingItem(finding, index, show) {
  const { first, last, worst } = finding.evidence ?? {};
  const [from, to] = [momentText(first), momentText(last)];
  const atWorst = momentText(worst) && `, the worst at ${momentText(worst)}`;
  const times = from === to ? `At ${from}. ` : `From ${from} to ${to}${atWorst}. `;
  const place = placeOfFinding(finding);
  return html(
    "li",
    {},
    html("span", { class: "number" }, String(index + 1)),
    html("p", {}, html("b", {}, finding.kind), " ", finding.text),
    from &&
      html(
        "p",
        { class: "quiet" },
        times,
        show && place !== null && actionButton("Show", () => show(place)),
      ),
    worst?.line && html("code", {}, `${worst.file}:${worst.line_number}: ${worst.line}`),
    html("p", {}, html("i", {}, "Next: "), finding.advice),
  );
}

/**
 * @param {Entry} subject
 * @param {Pane[]} panes
 */
function findingsOf(subject, panes) {
  /** @type {Entry[]} */
  const findings = subject.findings;
  const pane = panes.find((one) => one.subject === subject);
  const show =
    pane &&
    ((/** @type {number} */ place) => {
      const reach = (pane.whole.to - pane.whole.from) / 20;
      zoomPane(panes, pane, { from: place - reach, to: place + reach });
      pane.charts.parentElement?.scrollIntoView();
    });
  const none =
    subject.collections > 0
      ? html("p", { class: "good" }, "No findings.")
      : html("p", { class: "unsure" }, "It holds no collections to judge.");
  return [
    findings.length
      ? html("ol", { class: "findings" }, ...findings.map((one, i) => findingItem(one, i, show)))
      : none,
    ...Object.entries(subject.not_checked ?? {}).map(([kind, why]) =>
      html("p", { class: "quiet" }, `Not checked: ${kind}, because ${why}.`),
    ),
    ...subject.warnings.map((/** @type {string} */ text) => html("p", { class: "unsure" }, text)),
  ];
}

/**
 * @param {Entry} tally
 * @param {string} noun
 */
function tallyText({ count, seconds, worst_seconds }, noun) {
  const [total, worst] = [seconds, worst_seconds].map(FORMATS.seconds);
  return `${total} in ${counted(count, noun)}, ${worst} at worst`;
}

/** @param {Entry} window */
function windowText(window) {
  const since = momentText(window);
  return `${FORMATS.seconds(window.pause_seconds)} paused${since && `, from ${since}`}`;
}

/** @type {[string, string, (value: any, subject: Entry) => string][]} label, key and text */
const GC_FIGURES = [
  ["JDK", "jdk", String],
  ["GC", "gc", String],
  ["Heap limit", "jvm", (jvm) => (jvm.heap_max_bytes ? FORMATS.bytes(jvm.heap_max_bytes) : "")],
  ["Period", "observed_seconds", FORMATS.seconds],
  ["Share paused", "paused_share", FORMATS.share],
  [
    "Pauses",
    "pauses",
    (count, { pause_seconds: seconds, worst_pause_seconds: worst_seconds }) =>
      tallyText({ count, seconds, worst_seconds }, "pause"),
  ],
  ["Worst second", "worst_second", windowText],
  ["Worst minute", "worst_minute", windowText],
  ["Stopped", "stopped_seconds", (_, { safepoints }) => tallyText(safepoints, "safepoint")],
  ["Reaching safepoints", "time_to_safepoint", (tally) => tallyText(tally, "safepoint")],
  ["Allocation stalls", "allocation_stalls", (tally) => tallyText(tally, "stall")],
  [
    "Collections",
    "kinds",
    (kinds) =>
      Object.entries(kinds)
        .map(([kind, count]) => `${count} ${kind}`)
        .join(", "),
  ],
  [
    "Live set",
    "live_bytes",
    (bytes, subject) => (subject.live_is_upper_bound ? "at most " : "") + FORMATS.bytes(bytes),
  ],
  [
    "Its trend",
    "live_growth_bytes_per_second",
    (rate) => (rate > 0 ? "+" : "") + FORMATS.bytes_per_second(rate),
  ],
  [
    "Allocation",
    "allocation",
    ({ bytes_per_second, is_lower_bound }) =>
      (is_lower_bound ? "at least " : "") + FORMATS.bytes_per_second(bytes_per_second),
  ],
  ["Promotion", "promotion", ({ bytes_per_second }) => FORMATS.bytes_per_second(bytes_per_second)],
  ["Lines not understood", "lines_not_understood", (count) => (count ? String(count) : "")],
];

/** @param {Entry[]} subjects */
function figuresTable(subjects) {
  const rows = GC_FIGURES.flatMap(([label, key, textOf]) => {
    const cells = subjects.map((subject) => {
      if (subject[key] !== null && subject[key] !== undefined) return textOf(subject[key], subject);
      const why = subject.unavailable[key];
      return why && html("span", { class: "quiet" }, `unavailable, because ${why}`);
    });
    return cells.some(Boolean) ? [[label, ...cells]] : [];
  });
  const headings = subjects.map(({ title }) => html("span", {}, title));
  return html("div", { class: "figures" }, table(["", ...headings], rows));
}

/**
 * @param {number | null} value
 * @param {Format} format
 * @returns {SortedCell}
 */
function numberCell(value, format) {
  const text = value === null ? "unavailable" : format(value);
  return { content: html("span", { class: "figure" }, text), key: value ?? -1 };
}

/** @param {Entry} subject */
function causesTable({ cause_details }) {
  return table(
    ["Cause", "Collections", "Total pause", "Worst pause"],
    cause_details.map((/** @type {Entry} */ row) => [
      causeName(row),
      numberCell(row.collections, String),
      numberCell(row.pause_seconds, FORMATS.seconds),
      numberCell(row.worst_pause_seconds, FORMATS.seconds),
    ]),
  );
}

/**
 * @param {string} title
 * @param {Entry | undefined} snapshot
 * @param {string} remedy
 */
function methodsTable(title, snapshot, remedy) {
  if (!snapshot) return [];
  if (!snapshot.rows.length) {
    const why = snapshot.unavailable ?? "it has no samples";
    return [html("p", { class: "quiet" }, `${title}: unavailable, because ${why}; ${remedy}.`)];
  }
  const inBytes = snapshot.unit === "bytes";
  /** @type {Entry[]} */
  const largest = snapshot.rows;
  const shown = largest.filter(({ value }, i) => !i || value >= snapshot.total / 200);
  const rows = shown.map(({ method, value }) => [
    method,
    numberCell(value / snapshot.total, FORMATS.share),
    numberCell(value, inBytes ? FORMATS.bytes : String),
  ]);
  return [
    html("div", { class: "methods" }, table([title, "Share", inBytes ? "Bytes" : "Samples"], rows)),
    ...snapshot.warnings.map((/** @type {string} */ text) => html("p", { class: "quiet" }, text)),
  ];
}

/** @param {Entry[]} subjects */
function drawGcPage(subjects) {
  const several = subjects.length > 1;
  /** @type {Pane[]} */
  const panes = subjects
    .filter(({ timeline }) => timeline)
    .map((subject) => {
      const whole = { from: 0, to: subject.observed_seconds };
      return { subject, view: whole, whole, charts: html("div") };
    });
  /** @type {(partsOf: (subject: Entry) => Child[]) => Child} */
  const columns = (partsOf) => {
    const all = subjects.flatMap((subject) => {
      const parts = partsOf(subject).filter(Boolean);
      const heading = several && html("h3", {}, subject.title);
      return parts.length ? html("div", {}, heading, ...parts) : [];
    });
    const style = several ? "columns several" : "columns";
    return all.length > 0 && html("div", { class: style }, ...all);
  };
  /** @type {(subject: Entry) => Child[]} */
  const overTime = (subject) => {
    const pane = panes.find((one) => one.subject === subject);
    if (!pane) {
      const why = subject.unavailable.timeline ?? "only six JVMs get charts; give it alone";
      return [html("p", { class: "quiet" }, `Unavailable, because ${why}.`)];
    }
    const { bucket_seconds, time } = subject.timeline;
    const clock = showsDates(subject) ? `UTC, from ${time.slice(0, 10)}` : "the JVM's uptime";
    const note =
      `Drag across a chart to zoom. Times are ${clock}. ` +
      `A mark is the extreme of ${FORMATS.seconds(bucket_seconds)}.`;
    return [zoomControls(panes, pane), pane.charts, html("p", { class: "quiet" }, note)];
  };
  const sections = [
    section(
      "Findings",
      columns((subject) => findingsOf(subject, panes)),
    ),
    section("Over time", columns(overTime)),
    section("Figures", figuresTable(subjects)),
    section(
      "Causes",
      columns((subject) => [causesTable(subject)]),
    ),
    section(
      "Methods",
      columns(({ allocating, retaining }) => [
        ...methodsTable("Allocates", allocating, "record with settings=profile"),
        ...methodsTable("Allocated what stayed", retaining, "record with settings=profile"),
      ]),
    ),
  ].flatMap((node) => node || []);
  const titles = subjects.map(({ title }) => title);
  document.title = `tare, ${titles.slice(0, 2).join(" and ")}`;
  const main = html("main", {}, !several && html("p", { class: "quiet" }, titles[0]), ...sections);
  document.body.append(pageHeader(sections), main);
  drawCharts(panes);
  addEventListener("resize", () => drawCharts(panes));
}

drawGcPage(JSON.parse(document.getElementById("data")?.textContent ?? ""));
