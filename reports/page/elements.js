// Builds the page from nodes and never from markup, so that any name stays text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {{content: Child, key: number | string}} SortedCell */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Gives nothing where there is nothing to show.
 * @param {string} title
 * @param {...Child} children
 */
function section(title, ...children) {
  const id = title.toLowerCase().replaceAll(" ", "-");
  return children.some(Boolean) && html("section", { id }, html("h2", {}, title), ...children);
}

/**
 * A figure that sorts by its estimate.
 * @param {Entry | null | undefined} interval
 * @param {Format} format
 * @returns {SortedCell}
 */
function figureCell(interval, format) {
  const text = withInterval(interval, format);
  return {
    content: isKnown(interval) ? html("span", { class: "figure" }, text) : text,
    key: interval?.estimate ?? -Infinity,
  };
}

/**
 * @param {HTMLElement} heading
 * @param {HTMLElement} body
 * @param {{row: HTMLElement, key: number | string}[]} keyed
 */
function sortBy(heading, body, keyed) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement?.children ?? []) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  keyed.sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)));
  body.append(...keyed.map(({ row }) => row));
}

/**
 * Each heading with text sorts its column. A wide table scrolls on its own.
 * @param {Child[]} headings
 * @param {(Child | SortedCell)[][]} cells
 */
function table(headings, cells) {
  if (!cells.length) return null;
  const sorted = cells.map((row) =>
    row.map((cell) =>
      cell && typeof cell === "object" && "key" in cell
        ? cell
        : { content: cell, key: cell instanceof Node ? (cell.textContent ?? "") : cell || "" },
    ),
  );
  const rows = sorted.map((row) =>
    html("tr", {}, ...row.map(({ content }) => html("td", {}, content))),
  );
  const body = html("tbody", {}, ...rows);
  const head = headings.map((title, column) => {
    const sorts = typeof title === "string" && title !== "" && rows.length > 1;
    const heading = html("th", { scope: "col" }, sorts ? html("button", {}, title) : title);
    heading.querySelector("button")?.addEventListener("click", () =>
      sortBy(
        heading,
        body,
        rows.map((row, i) => ({ row, key: sorted[i][column].key })),
      ),
    );
    return heading;
  });
  return html(
    "div",
    { class: "scroll", tabindex: 0 },
    html("table", {}, html("thead", {}, html("tr", {}, ...head)), body),
  );
}

/**
 * Its content is made when it is first opened, which keeps a page of thousands quick.
 * @param {string} title
 * @param {() => Child[]} make
 * @param {boolean} open
 */
function folded(title, make, open) {
  const node = html("details", open ? { open: "" } : {}, html("summary", {}, title));
  if (open) return filled(node, {}, make());
  node.addEventListener("toggle", () => filled(node, {}, make()), { once: true });
  return node;
}

/** @param {[string, string | false | null | undefined][]} pairs */
function facts(pairs) {
  return html(
    "dl",
    {},
    ...pairs.flatMap(([name, value]) =>
      value ? [html("dt", {}, name), html("dd", {}, value)] : [],
    ),
  );
}

function themeSwitch() {
  const button = html("button", { class: "theme" }, "Light or dark");
  button.addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
  return button;
}

/** @param {HTMLElement[]} sections */
function pageHeader(sections) {
  const links = sections.map(({ id, firstChild }) =>
    html("a", { href: `#${id}` }, firstChild?.textContent),
  );
  return html("header", {}, html("h1", {}, "tare"), html("nav", {}, ...links), themeSwitch());
}
