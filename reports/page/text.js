// Numbers as people read them. These files are joined into one script, in the order of page.c.

/** @typedef {Record<string, any>} Entry a part of a result, as docs/results.md gives it */
/** @typedef {{estimate: number, low: number, high: number}} Interval */
/** @typedef {(value: number) => string} Format */

// Never with an exponent, which JavaScript would give to some small numbers and not to others.
const THREE_DIGITS = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  useGrouping: false,
});
const TOO_FEW = "too few pairs";

/**
 * @param {number} step
 * @param {string[]} suffixes
 * @returns {Format}
 */
function scaled(step, suffixes) {
  return (value) => {
    let index = 0;
    for (; index + 1 < suffixes.length && Math.abs(value) >= 999.5; index++) value /= step;
    return THREE_DIGITS.format(value + 0) + suffixes[index];
  };
}

/** @type {Record<string, Format>} */
const NUMBER_FORMATS = {
  seconds: (value) => scaled(1000, [" ns", " µs", " ms", " s"])(value * 1e9),
  nanoseconds: (value) => FORMATS.seconds(value / 1e9),
  bytes: scaled(1024, [" B", " KB", " MB", " GB", " TB"]),
  bytes_per_second: (value) => FORMATS.bytes(value) + "/s",
  count: scaled(1000, ["", "k", "M", "G"]),
  share: (value) => THREE_DIGITS.format(100 * value) + "%",
  points: (value) => (value > 0 ? "+" : "") + (100 * value).toFixed(Math.abs(value) < 0.1 ? 2 : 1),
  percent: (value) => FORMATS.points(value) + "%",
};

/**
 * Arithmetic would take a null for 0.
 * @type {Record<string, Format>}
 */
const FORMATS = Object.fromEntries(
  Object.entries(NUMBER_FORMATS).map(([name, format]) => [
    name,
    (value) => (Number.isFinite(value) ? format(value) : "unavailable"),
  ]),
);

/**
 * For a difference.
 * @param {Format} format
 * @returns {Format}
 */
function signed(format) {
  return (value) => (value > 0 ? "+" : "") + format(value);
}

/** @param {Entry | null | undefined} interval */
function isKnown(interval) {
  return [interval?.estimate, interval?.low, interval?.high].every(Number.isFinite);
}

/**
 * Whether a relative change is so wide that its estimate would only mislead, as in wording.c.
 * @param {Entry | null | undefined} change
 */
function saysNothing(change) {
  const { low, high } = change ?? {};
  return low < 0 && high - low > 1 && 1 + high > 3 * (1 + low);
}

/**
 * @param {Entry | null | undefined} interval
 * @param {Format} format
 */
function withInterval(interval, format) {
  if (interval && isKnown(interval)) {
    return `${format(interval.estimate)} [${format(interval.low)}, ${format(interval.high)}]`;
  }
  return interval?.unavailable ? `unavailable, because ${interval.unavailable}` : "unavailable";
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Splits a line of a launch's detail into its two numbers and the rest.
 * @param {string} line
 * @returns {[number, number, string]}
 */
function fieldsOf(line) {
  const [first, second, ...rest] = line.split(" ");
  return [Number(first), Number(second), rest.join(" ")];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {Map<string, T[]>}
 */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
