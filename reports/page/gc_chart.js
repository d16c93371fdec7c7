// A chart over time, drawn in pixels so that its text keeps its size. Dragging across it zooms.

/** @typedef {{x: number, y: number, base?: number, until?: number}} Sample x in seconds */
/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {"dots" | "line" | "faint" | "steps" | "stems" | "bars"} shape
 *   a faint line may run off the scale
 * @property {number} style
 * @property {Sample[]} samples
 */
/** @typedef {{from: number, to: number}} Stretch seconds since the period began */
/**
 * @typedef {object} TimePlot
 * @property {Layer[]} layers
 * @property {Stretch} view
 * @property {number} top of the scale
 * @property {number | undefined} limit
 * @property {Format} format
 * @property {{x: number, number: number}[]} flags
 * @property {number} origin what the clock shows at x = 0, in seconds
 * @property {boolean} dated whether that clock is the date, and not the uptime
 */

const TIME_PLOT = { height: 210, left: 66, right: 12, top: 24, bottom: 186 };
const TIME_STEPS = [
  0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600,
  1800, 3600, 7200, 21600, 43200, 86400, 172800, 604800,
];

/**
 * @param {number} seconds
 * @param {boolean} dated
 * @param {number} step how finely to tell it
 */
function clockText(seconds, dated, step) {
  if (!dated) return `${Number(seconds.toFixed(step < 1 ? 3 : 0))} s`;
  const date = new Date(Math.round(seconds * 1000)).toISOString().replace("T", " ");
  if (step >= 7200) return date.slice(5, step >= 86400 ? 10 : 16);
  return date.slice(11, step >= 60 ? 16 : step >= 1 ? 19 : 23);
}

/**
 * @param {number} top
 * @param {Format} format
 */
function valueTicks(top, format) {
  const isBinary = format === FORMATS.bytes || format === FORMATS.bytes_per_second;
  const power = 10 ** Math.floor(Math.log10(top / 5));
  const round = power * ([1, 2, 5].find((size) => size * power * 5 >= top) ?? 10);
  const step = isBinary ? 2 ** Math.ceil(Math.log2(top / 5)) : round;
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, i) => i * step);
}

/** @param {number} style */
function markOf(style) {
  return MARKS[(style + Math.floor(style / MARKS.length)) % MARKS.length];
}

/**
 * @param {Layer} layer
 * @param {(x: number) => number} across
 * @param {(y: number) => number} up
 */
function drawLayer({ shape, style, samples }, across, up) {
  const pieces = samples.map(({ x, y, base = 0, until = x }, i) => {
    const at = `${across(x)} ${up(y)}`;
    if (shape === "dots") return `M${at}${markOf(style).path}`;
    if (shape === "stems") return `M${at}V${up(base)}`;
    if (shape === "bars") return `M${at}H${across(until)}V${up(0)}H${across(x)}z`;
    const joins = i > 0 && (shape !== "steps" || samples[i - 1].until === x);
    return `${joins ? "L" : "M"}${at}H${across(until) + (samples.length > 1 ? 0 : 2)}`;
  });
  return svg(
    "g",
    { class: `series s${style % MARKS.length}` },
    svg("path", { class: shape === "steps" ? "line" : shape, d: pieces.join("") }),
  );
}

/**
 * Flags that would cover each other move aside, and their lines stay.
 * @param {TimePlot} plot
 * @param {(x: number) => number} across
 * @param {number} right
 */
function drawFlags({ flags, view }, across, right) {
  const shown = flags.filter(({ x }) => x >= view.from && x <= view.to);
  shown.sort((a, b) => b.x - a.x || b.number - a.number);
  let free = right;
  return shown.map(({ x, number }) => {
    const place = Math.min(across(x), free);
    free = place - 18;
    return svg(
      "g",
      { class: "flag" },
      svg("path", { d: `M${across(x)} 18V${TIME_PLOT.bottom}` }),
      svg("circle", { cx: place, cy: 9, r: 8 }),
      svg("text", { x: place, y: 13, "text-anchor": "middle" }, String(number)),
    );
  });
}

/**
 * @param {TimePlot} plot
 * @param {(x: number) => number} across
 * @param {(y: number) => number} up
 * @param {number} right
 */
function drawAxes({ view, top, limit, format, origin, dated }, across, up, right) {
  const { left, bottom } = TIME_PLOT;
  const finest = ((view.to - view.from) * (dated ? 90 : 65)) / (right - left);
  const step = TIME_STEPS.find((one) => one >= finest) ?? Math.ceil(finest / 86400) * 86400;
  const first = Math.ceil((origin + view.from) / step);
  const count = Math.floor((origin + view.to) / step) - first + 1;
  const times = Array.from({ length: count }, (_, i) => (first + i) * step);
  return [
    ...valueTicks(top, format).flatMap((y) => [
      svg("path", { class: "grid", d: `M${left} ${up(y)}H${right}` }),
      svg("text", { x: left - 6, y: up(y) + 4, "text-anchor": "end" }, y ? format(y) : "0"),
    ]),
    ...times.flatMap((time) => {
      const x = across(time - origin);
      const anchor = x > right - 25 ? "end" : "middle";
      return [
        svg("path", { class: "grid", d: `M${x} ${bottom}v5` }),
        svg("text", { x, y: bottom + 18, "text-anchor": anchor }, clockText(time, dated, step)),
      ];
    }),
    limit !== undefined &&
      limit <= top &&
      svg(
        "g",
        { class: "rule" },
        svg("path", { d: `M${left} ${up(limit)}H${right}` }),
        svg("text", { x: left + 4, y: up(limit) - 4 }, `limit, ${format(limit)}`),
      ),
  ];
}

/**
 * The highest value of each layer within a few pixels.
 * @param {TimePlot} plot
 * @param {number} x
 * @param {number} reach in seconds
 */
function readoutAt({ layers, format, origin, dated }, x, reach) {
  const values = layers.flatMap(({ name, samples }) => {
    const near = samples.filter((one) => one.x - reach <= x && x <= (one.until ?? one.x) + reach);
    return near.length ? `${name} ${format(Math.max(...near.map(({ y }) => y)))}` : [];
  });
  return [clockText(origin + x, dated, reach), ...values].join(" · ");
}

/**
 * @param {string} title
 * @param {TimePlot} plot
 * @param {number} width
 * @param {(view: Stretch) => void} zoom
 */
function timeChart(title, plot, width, zoom) {
  const { height, left, top, bottom } = TIME_PLOT;
  const right = width - TIME_PLOT.right;
  const perPixel = (plot.view.to - plot.view.from) / (right - left);
  /** @type {(x: number) => number} */
  const across = (x) =>
    Math.round(10 * Math.min(right, Math.max(left, left + (x - plot.view.from) / perPixel))) / 10;
  /** @type {(y: number) => number} */
  const up = (y) => Math.round(10 * (bottom - (bottom - top) * Math.min(1, y / plot.top))) / 10;
  const selection = svg("rect", { class: "selection", y: top, height: bottom - top, width: 0 });
  const readout = html("p", { class: "readout" });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
    ...drawAxes(plot, across, up, right),
    ...plot.layers.map((layer) => drawLayer(layer, across, up)),
    ...drawFlags(plot, across, right),
    selection,
  );

  /** @type {(event: PointerEvent) => number} */
  const timeOf = (event) =>
    plot.view.from + (event.clientX - drawing.getBoundingClientRect().left - left) * perPixel;
  let anchor = NaN;
  drawing.addEventListener("pointerdown", (event) => {
    anchor = timeOf(event);
    drawing.setPointerCapture(event.pointerId);
  });
  drawing.addEventListener("pointermove", (event) => {
    const time = timeOf(event);
    readout.textContent = readoutAt(plot, time, 4 * perPixel);
    if (Number.isNaN(anchor)) return;
    const [from, to] = [across(Math.min(anchor, time)), across(Math.max(anchor, time))];
    filled(selection, { x: from, width: to - from }, []);
  });
  drawing.addEventListener("lostpointercapture", () => {
    anchor = NaN;
    selection.setAttribute("width", "0");
  });
  drawing.addEventListener("pointerup", (event) => {
    const time = timeOf(event);
    if (Math.abs(time - anchor) > 8 * perPixel) {
      zoom({ from: Math.min(anchor, time), to: Math.max(anchor, time) });
    }
  });

  const signs = { line: "━", faint: "┄", steps: "━", stems: "┃", bars: "▇" };
  const legend = plot.layers.map(({ name, shape, style }) =>
    html(
      "span",
      { class: `s${style % MARKS.length}` },
      `${shape === "dots" ? markOf(style).sign : signs[shape]} ${name}`,
    ),
  );
  return html(
    "figure",
    { class: "over-time" },
    html(
      "figcaption",
      {},
      html("b", {}, title),
      legend.length > 1 && html("div", { class: "legend" }, ...legend),
    ),
    drawing,
    readout,
  );
}
