// Turns a summary's timeline, as docs/diagnosis.md gives it, into the layers of its charts.

/** @typedef {(number | null)[] | undefined} Column one value for each bucket */
/** @typedef {(subject: Entry, view: Stretch, causes: string[]) => Layer[]} LayerMaker */

const MOST_RATE_BINS = 100;

/**
 * @param {Entry} timeline
 * @param {Stretch} view
 */
function bucketsIn({ at_seconds, bucket_seconds, buckets }, view) {
  const first = Math.max(0, Math.floor((view.from - at_seconds) / bucket_seconds));
  const end = Math.min(buckets, Math.floor((view.to - at_seconds) / bucket_seconds) + 1);
  return Array.from({ length: end - first }, (_, i) => first + i);
}

/**
 * @param {Entry} timeline
 * @param {Stretch} view
 * @param {Column} column
 * @param {Column} [bases]
 * @returns {Sample[]}
 */
function samplesOf(timeline, view, column, bases) {
  return bucketsIn(timeline, view).flatMap((i) => {
    const y = column?.[i];
    const x = timeline.at_seconds + (i + 0.5) * timeline.bucket_seconds;
    return typeof y === "number" ? { x, y, base: bases?.[i] ?? y } : [];
  });
}

/**
 * @param {Column[]} columns
 * @param {number[]} buckets
 */
function sumOver(columns, buckets) {
  return columns.reduce((all, one) => buckets.reduce((sum, i) => sum + (one?.[i] ?? 0), all), 0);
}

/**
 * Sums per second, over bins that each hold a few collections, or a few of the longest pause.
 * @param {Entry} timeline
 * @param {Stretch} view
 * @param {Column[]} columns
 * @param {Column} [seconds] how much of each bucket they cover, if not all of it
 * @returns {Sample[]}
 */
function ratesOf(timeline, view, columns, seconds) {
  if (!columns.some(Boolean)) return [];
  /** @type {Entry[]} */
  const causes = timeline.causes;
  const buckets = bucketsIn(timeline, view);
  const counts = causes.map((cause) => cause.collections);
  const bins = Math.min(MOST_RATE_BINS, Math.max(1, sumOver(counts, buckets) / 3));
  const longest = Math.max(
    ...causes.map((cause) => Math.max(...buckets.map((i) => cause.worst_pause_seconds?.[i] ?? 0))),
  );
  const fewest = (4 * longest) / timeline.bucket_seconds;
  const size = Math.ceil(Math.max(1, buckets.length / bins, fewest));
  const count = Math.max(1, Math.floor(buckets.length / size));
  /** @type {(bin: number) => number} */
  const edge = (bin) => Math.round((bin * buckets.length) / count);
  return Array.from({ length: count }, (_, bin) => {
    const own = buckets.slice(edge(bin), edge(bin + 1));
    const covered = seconds ? sumOver([seconds], own) : own.length * timeline.bucket_seconds;
    const [x, until] = [own[0], own[0] + own.length].map(
      (i) => timeline.at_seconds + i * timeline.bucket_seconds,
    );
    return { x, until, y: sumOver(columns, own) / covered };
  }).filter(({ y }) => Number.isFinite(y));
}

/** @type {LayerMaker} */
function heapLayers({ timeline }, view) {
  const { heap_before_bytes: before, heap_after_least_bytes: least } = timeline;
  const after = bucketsIn(timeline, view).flatMap((i) => {
    const x = timeline.at_seconds + (i + 0.5) * timeline.bucket_seconds;
    const values = new Set([timeline.heap_after_most_bytes?.[i], least?.[i]]);
    return [...values].flatMap((y) => (typeof y === "number" ? { x, y } : []));
  });
  const humongous = samplesOf(timeline, view, timeline.humongous_bytes);
  return [
    { name: "before", shape: "stems", style: 0, samples: samplesOf(timeline, view, before, least) },
    { name: "after", shape: "line", style: 0, samples: after },
    {
      name: "after collecting old objects",
      shape: "dots",
      style: 1,
      samples: samplesOf(timeline, view, timeline.live_bytes),
    },
    {
      name: "humongous",
      shape: "line",
      style: 3,
      samples: humongous.some(({ y }) => y > 0) ? humongous : [],
    },
  ];
}

/** @param {Entry} row */
function causeName(row) {
  return row.cause ?? "(no cause named)";
}

/** @type {LayerMaker} */
function pauseLayers({ timeline }, view, causes) {
  /** @type {Entry[]} */
  const own = timeline.causes;
  // Most safepoints are the pauses over again.
  /** @type {Column} */
  const stops = timeline.worst_stop_seconds?.map(
    (/** @type {number | null} */ seconds, /** @type {number} */ i) => {
      const near = own.flatMap((one) => [i, i + 1].map((j) => one.worst_pause_seconds?.[j] ?? 0));
      return seconds !== null && seconds > 1.5 * Math.max(0, ...near) + 0.001 ? seconds : null;
    },
  );
  /** @type {[string, Column, number][]} */
  const rows = own.map((one) => [
    causeName(one),
    one.worst_pause_seconds,
    causes.indexOf(causeName(one)),
  ]);
  rows.push(["safepoint beyond its pause", stops, causes.length]);
  rows.push(["a thread's wait for memory", timeline.worst_stall_seconds, causes.length + 1]);
  return rows.map(([name, column, style]) => ({
    name,
    shape: "dots",
    style,
    samples: samplesOf(timeline, view, column),
  }));
}

/** @type {LayerMaker} */
function pausedLayers({ timeline }, view) {
  const columns = timeline.causes.map((/** @type {Entry} */ cause) => cause.pause_seconds);
  const samples = ratesOf(timeline, view, columns).map((one) => ({
    ...one,
    y: Math.min(1, one.y),
  }));
  return [{ name: "paused", shape: "bars", style: 1, samples }];
}

/** @type {LayerMaker} */
function allocationLayers({ timeline }, view) {
  const allocated = ratesOf(timeline, view, [timeline.allocated_bytes], timeline.metered_seconds);
  const peaks = samplesOf(timeline, view, timeline.peak_bytes_per_second);
  const fastest = FORMATS.bytes_per_second(Math.max(...peaks.map(({ y }) => y)));
  return [
    { name: `between two collections, up to ${fastest}`, shape: "faint", style: 0, samples: peaks },
    { name: "allocated", shape: "steps", style: 0, samples: allocated },
    {
      name: "promoted",
      shape: "steps",
      style: 1,
      samples: ratesOf(timeline, view, [timeline.promoted_bytes]),
    },
  ];
}

/** @type {LayerMaker} */
function metaspaceLayers({ timeline, findings }, view) {
  const matters = findings.some((/** @type {Entry} */ one) => one.kind === "metaspace");
  const samples = matters ? samplesOf(timeline, view, timeline.metaspace_bytes) : [];
  return [{ name: "in use", shape: "line", style: 0, samples }];
}

/** @type {{title: string, layersOf: LayerMaker, format: Format, lacks?: string}[]} */
const GC_CHARTS = [
  { title: "Heap in use", layersOf: heapLayers, format: FORMATS.bytes, lacks: "live_bytes" },
  { title: "Pauses by cause", layersOf: pauseLayers, format: FORMATS.seconds, lacks: "pauses" },
  { title: "Share of the time paused", layersOf: pausedLayers, format: FORMATS.share },
  {
    title: "Allocation and promotion",
    layersOf: allocationLayers,
    format: FORMATS.bytes_per_second,
    lacks: "allocation",
  },
  { title: "Metaspace", layersOf: metaspaceLayers, format: FORMATS.bytes },
];
