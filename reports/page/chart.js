// One kind of chart for everything: points with intervals, perhaps joined, on two scales.

/** @typedef {{x: number, y: number, low?: number, high?: number, name?: string}} Point */
/** @typedef {{name: string, points: Point[], joined?: boolean}} Series */
/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {Format} format
 * @property {Format} [below] a second line of each tick, in place of the label
 * @property {number} [log]
 * @property {boolean} [whole]
 */
/** @typedef {{x?: number, y?: number, label: string}} Rule */

const PLOT = { width: 480, height: 260, left: 66, right: 466, top: 16, bottom: 216 };
// Series differ in shape as well as in colour.
const MARKS = [
  { sign: "●", path: "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" },
  { sign: "▲", path: "m0-4.5l4.5 8h-9z" },
  { sign: "■", path: "m-3.5-3.5h7v7h-7z" },
  { sign: "◆", path: "m0-5l5 5l-5 5l-5-5z" },
  { sign: "▼", path: "m0 4.5l4.5-8h-9z" },
];

/**
 * @param {number[]} values
 * @param {Axis} axis its `log` is the ratio between ticks
 * @param {number} from
 * @param {number} to
 */
function scaleFor(values, axis, from, to) {
  /** @type {(value: number) => number} */
  const bend = (value) => (axis.log ? Math.log(value) / Math.log(axis.log) : value);
  const bent = values.map(bend).filter(Number.isFinite);
  const margin = (Math.max(...bent) - Math.min(...bent) || Math.abs(bent[0]) || 1) / 20;
  const low = Math.min(...bent) - margin,
    high = Math.max(...bent) + margin;
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const round = power * ([1, 2, 5].find((size) => size * power * 6 >= high - low) ?? 10);
  const step = axis.log || axis.whole ? Math.max(1, Math.round(round)) : round;
  const ticks = [];
  for (let count = Math.ceil(low / step); count * step <= high; count++) {
    ticks.push(axis.log ? axis.log ** (count * step) : count * step + 0);
  }
  return {
    ticks: ticks.length > 1 ? ticks : [Math.min(...values), Math.max(...values)],
    /** @type {(value: number) => number} */
    place: (value) => from + ((to - from) * (bend(value) - low)) / (high - low),
  };
}

/** @typedef {ReturnType<typeof scaleFor>} Scale */

/**
 * @param {Series} series
 * @param {number} index
 * @param {Scale} across
 * @param {Scale} up
 * @param {(point: Point) => string} describe
 */
function drawSeries(series, index, across, up, describe) {
  const places = series.points.map(({ x, y }) => `${across.place(x)} ${up.place(y)}`);
  return svg(
    "g",
    { class: `series s${index % MARKS.length}` },
    series.joined && places.length > 1 && svg("path", { class: "line", d: `M${places.join("L")}` }),
    ...series.points.map((point, i) =>
      svg(
        "path",
        {
          d:
            `M${places[i]}${MARKS[index % MARKS.length].path}` +
            (point.low === undefined
              ? ""
              : `M${across.place(point.x)} ${up.place(point.low)}V${up.place(point.high ?? point.y)}`),
        },
        svg("title", {}, describe(point)),
      ),
    ),
  );
}

/**
 * @param {Rule} rule
 * @param {Scale} across
 * @param {Scale} up
 */
function drawRule({ x, y, label }, across, up) {
  const left = x === undefined ? PLOT.left : across.place(x);
  const top = y === undefined ? PLOT.top : up.place(y);
  return svg(
    "g",
    { class: "rule" },
    svg("path", {
      d: `M${left} ${top}` + (x === undefined ? `H${PLOT.right}` : `V${PLOT.bottom}`),
    }),
    svg("text", { x: left + 3, y: top - 3 }, label),
  );
}

/**
 * Makes a drawing one stop of the keyboard, whose arrows then read out its points.
 * @param {SVGElement} drawing
 */
function pointReader(drawing) {
  const marks = [...drawing.querySelectorAll(".series path:not(.line)")];
  const readout = html("p", { class: "readout", "aria-live": "polite" });
  let current = 0;
  /** @param {number} index */
  const show = (index) => {
    marks[current].classList.remove("current");
    current = Math.min(marks.length - 1, Math.max(0, index));
    marks[current].classList.add("current");
    readout.textContent = marks[current].textContent;
  };
  drawing.setAttribute("tabindex", "0");
  drawing.addEventListener("focus", () => show(current));
  drawing.addEventListener("pointerover", ({ target }) => {
    const index = marks.findIndex((mark) => mark === target);
    if (index >= 0) show(index);
  });
  drawing.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: Infinity }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    show(next);
  });
  return readout;
}

/**
 * @param {string} series
 * @param {Point} point
 * @param {Axis} x
 * @param {Axis} y
 */
function describePoint(series, { x: at, y: estimate, low, high, name }, x, y) {
  const value =
    low === undefined ? y.format(estimate) : withInterval({ estimate, low, high }, y.format);
  return `${series && `${series}, `}${name ?? `${x.label} ${x.format(at)}`}: ${value}`;
}

/**
 * @param {string} title
 * @param {Axis} x
 * @param {Axis} y
 * @param {Series[]} all
 * @param {Rule[]} rules
 */
function chart(title, x, y, all, rules = []) {
  const series = all
    .map((one) => ({
      ...one,
      points: one.points.filter(
        (point) => [point.x, point.y].every(Number.isFinite) && !(y.log && point.y <= 0),
      ),
    }))
    .filter(({ points }) => points.length);
  if (!series.length) return null;
  const points = series.flatMap((one) => one.points);
  const across = scaleFor(
    [...points, ...rules].flatMap((at) => at.x ?? []),
    x,
    PLOT.left,
    PLOT.right,
  );
  const up = scaleFor(
    [
      ...points.flatMap((at) => [at.y, at.low ?? at.y, at.high ?? at.y]),
      ...rules.flatMap((at) => at.y ?? []),
    ],
    y,
    PLOT.bottom,
    PLOT.top,
  );
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
      role: "img",
      "aria-label": `${title}: ${y.label} by ${x.label}. The arrow keys read its points.`,
    },
    ...up.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${up.place(tick)}H${PLOT.right}` }),
      svg(
        "text",
        { x: PLOT.left - 6, y: up.place(tick) + 4, "text-anchor": "end" },
        y.format(tick),
      ),
    ]),
    ...across.ticks.map((tick) =>
      svg(
        "text",
        { x: across.place(tick), y: PLOT.bottom + 18, "text-anchor": "middle" },
        x.format(tick),
      ),
    ),
    ...(x.below
      ? across.ticks.map((tick) => ({ at: across.place(tick), text: x.below?.(tick) }))
      : [{ at: (PLOT.left + PLOT.right) / 2, text: x.label }]
    ).map(({ at, text }) =>
      svg("text", { x: at, y: PLOT.height - 8, "text-anchor": "middle" }, text),
    ),
    ...rules.map((rule) => drawRule(rule, across, up)),
    ...series.map((one, index) =>
      drawSeries(one, index, across, up, (point) => describePoint(one.name, point, x, y)),
    ),
  );
  const legend = series.map(({ name }, index) =>
    html(
      "span",
      {},
      html("span", { class: `s${index % MARKS.length}` }, MARKS[index % MARKS.length].sign),
      ` ${name}`,
    ),
  );
  return html(
    "figure",
    {},
    html("figcaption", {}, html("b", {}, title), `: ${y.label}`),
    drawing,
    series.some(({ name }) => name) && html("div", { class: "legend" }, ...legend),
    pointReader(drawing),
  );
}

/**
 * A chart leaves it out unless the whole interval is known.
 * @param {number} x
 * @param {Interval} interval
 * @returns {Point}
 */
function pointAt(x, interval) {
  return isKnown(interval)
    ? { x, y: interval.estimate, low: interval.low, high: interval.high }
    : { x, y: NaN };
}

/**
 * @param {string} title
 * @param {string} why
 */
function missingChart(title, why) {
  return html("p", { class: "quiet missing" }, `${title}: no chart, because ${why}.`);
}

/** @param {...Child} charts */
function gallery(...charts) {
  return charts.some(Boolean) && html("div", { class: "gallery" }, ...charts);
}
