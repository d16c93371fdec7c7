// Every comparison against its budget.

/** @param {Entry} comparison */
function standing(comparison) {
  if (comparison.verdict === "invalid") return { mark: "✖ invalid", tone: "bad" };
  if (comparison.budget === "over") return { mark: "▲ over budget", tone: "bad" };
  if (comparison.budget === "undecided") return { mark: "? budget undecided", tone: "unsure" };
  if (comparison.budget === "within") return { mark: "✔ within budget", tone: "good" };
  return {
    // The sentence has the word that suits the reading, such as "Higher".
    mark: comparison.versus ? comparison.sentence.split(":")[0].toLowerCase() : comparison.verdict,
    tone: comparison.verdict === "inconclusive" ? "unsure" : "plain",
  };
}

/** @param {Entry} comparison */
function hasEstimate({ overhead }) {
  return isKnown(overhead) && !saysNothing(overhead);
}

/**
 * @param {Entry} comparison
 * @param {(value: number) => number} place in percent of the width
 */
function whisker(comparison, place) {
  /** @type {(kind: string, from: number, to?: number) => HTMLElement} */
  const part = (kind, from, to = from) =>
    html("i", { class: kind, style: `left:${place(from)}%;width:${place(to) - place(from)}%` });
  const { overhead, budget_limit: budget } = comparison;
  const isDrawn = hasEstimate(comparison);
  const limit = Number.isFinite(budget) && part("budget", budget);
  if (limit) {
    limit.dataset.label = FORMATS.share(budget);
    limit.classList.toggle("at-right", place(budget) > 80);
  }
  return html(
    "div",
    { class: `whisker ${standing(comparison).tone}`, "aria-hidden": "true" },
    part("zero", 0),
    limit,
    isDrawn && part("span", overhead.low, overhead.high),
    isDrawn && place(overhead.low) === 0 && part("cut-left", overhead.low),
    isDrawn && place(overhead.high) === 100 && part("cut-right", overhead.high),
    isDrawn && part("dot", overhead.estimate),
  );
}

/**
 * Hides the rows, and the details below, that do not match.
 * @param {HTMLElement} plot
 * @param {HTMLElement[]} details
 */
function filters(plot, details) {
  const rows = [...plot.querySelectorAll("tbody tr")];
  const words = /** @type {HTMLInputElement} */ (html("input", { type: "search" }));
  const troubled = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox" }));
  const shown = html("output", { class: "quiet" });
  const controls = html(
    "div",
    { class: "controls" },
    html("label", {}, "Filter ", words),
    html("label", {}, troubled, " Only those that need a look"),
    shown,
  );
  controls.addEventListener("input", () => {
    const wanted = words.value.toLowerCase().split(/\s+/);
    rows.forEach((row, i) => {
      const text = (row.textContent ?? "").toLowerCase();
      const fits =
        wanted.every((word) => text.includes(word)) &&
        (!troubled.checked || row.querySelector(".bad, .unsure") !== null);
      details[i].hidden = row.toggleAttribute("hidden", !fits);
    });
    shown.textContent = `${details.filter((one) => !one.hidden).length} of ${rows.length}`;
  });
  return controls;
}

/**
 * @param {Entry[]} comparisons
 * @param {HTMLElement[]} details one for each
 */
function forest(comparisons, details) {
  const known = comparisons.filter(hasEstimate);
  // A few very wide intervals would squeeze the rest into a dot, so those run off the edge.
  const reach = 3 * Math.max(0.01, ...known.map((one) => Math.abs(one.overhead.estimate)));
  const ends = [
    0,
    ...known.flatMap(({ overhead }) => [overhead.low, overhead.high]),
    ...comparisons.flatMap((one) => one.budget_limit ?? []),
  ];
  const low = Math.max(Math.min(...ends), -reach);
  const high = Math.max(
    low + 0.01,
    Math.min(Math.max(...ends), reach),
    ...comparisons.map((one) => one.budget_limit ?? -Infinity),
  );
  /** @type {(value: number) => number} */
  const place = (value) => Math.min(100, Math.max(0, 3 + (94 * (value - low)) / (high - low)));
  const scale = html(
    "div",
    { class: "scale" },
    html("span", {}, FORMATS.percent(low)),
    html("span", {}, FORMATS.percent(high)),
  );
  const plot = table(
    ["Comparison", "Overhead, 95% interval", scale, "Verdict"],
    comparisons.map((one, i) => {
      const link = html("a", { href: `#${details[i].id}` }, one.label);
      const { mark, tone } = standing(one);
      const warnings = one.remarks.warnings.join("\n");
      return [
        link,
        changeCell(one.overhead),
        whisker(one, place),
        html(
          "span",
          { class: tone },
          mark,
          warnings && html("span", { class: "unsure", title: warnings }, " ⚠"),
        ),
      ];
    }),
  );
  plot?.classList.replace("cards", "forest");
  return (
    plot &&
    section(
      "Comparisons",
      comparisons.length > 1 && filters(plot, details),
      plot,
      html(
        "p",
        { class: "quiet" },
        "The solid line is no cost, and a dashed one is the budget. An arrow runs off the scale.",
        comparisons.some((one) => one.remarks.warnings.length) && " ⚠ marks one with warnings.",
      ),
    )
  );
}
