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
    content: html("span", { class: isKnown(interval) ? "figure" : "why" }, text),
    key: interval?.estimate ?? -Infinity,
  };
}

/**
 * @param {Entry | null | undefined} change a relative one
 * @returns {SortedCell}
 */
function changeCell(change) {
  return saysNothing(change)
    ? { content: TOO_FEW, key: -Infinity }
    : figureCell(change, FORMATS.percent);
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
 * Each heading with text sorts its column. Where the columns have no room, each row is a card.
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
    html(
      "tr",
      {},
      ...row.map(({ content }, column) => {
        const heading = headings[column];
        return html("td", typeof heading === "string" ? { "data-heading": heading } : {}, content);
      }),
    ),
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
    { class: `scroll${headings.length > 2 ? " cards" : ""}`, tabindex: 0 },
    html("table", {}, html("thead", {}, html("tr", {}, ...head)), body),
  );
}

/** @type {WeakMap<Element, () => Child[]>} what each fold has yet to make */
const unmade = new WeakMap();

/** @param {Element} fold */
function unfold(fold) {
  filled(fold, { open: "" }, unmade.get(fold)?.() ?? []);
  unmade.delete(fold);
}

/**
 * Its content is made when it is first opened, which keeps a page of thousands quick.
 * @param {string} title
 * @param {() => Child[]} make
 * @param {boolean} open
 * @param {Attributes} attributes with the class "printed", it is opened for print
 */
function folded(title, make, open, attributes = {}) {
  const node = html("details", attributes, html("summary", {}, title));
  unmade.set(node, make);
  if (open) unfold(node);
  else node.addEventListener("toggle", () => unmade.has(node) && unfold(node), { once: true });
  return node;
}

/** Opens the folds that a link or the printer needs. */
function watchFolds() {
  /** @param {string} hash */
  const reveal = (hash) => {
    const target = document.getElementById(hash.slice(1));
    if (!(target instanceof HTMLDetailsElement)) return;
    target.hidden = false;
    unfold(target);
    target.scrollIntoView();
  };
  reveal(location.hash);
  addEventListener("hashchange", () => reveal(location.hash));
  // A link to where the page already is changes no hash.
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) reveal(link.hash);
  });
  addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll("details.printed:not([open])");
    closed.forEach(unfold);
    addEventListener("afterprint", () => closed.forEach((one) => one.removeAttribute("open")), {
      once: true,
    });
  });
}

/**
 * @param {Child[][]} items
 * @param {number} most
 */
function bullets(items, most = Infinity) {
  const more = items.length - most;
  return (
    items.length > 0 &&
    html(
      "ul",
      {},
      ...items.slice(0, most).map((item) => html("li", {}, ...item)),
      more > 0 && html("li", {}, `and ${more} more`),
    )
  );
}

/** @param {[string, Child][]} pairs */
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
