// The answer in words, and every comparison against its budget.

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

/**
 * @param {PageData} data
 * @param {Entry[]} comparisons
 */
function answer({ runs, checks, tally, history }, comparisons) {
  const worst = comparisons
    .filter((one) => isKnown(one.overhead) && !one.versus)
    .sort((a, b) => b.overhead.low - a.overhead.low)[0];
  const troubles = checks.filter((check) => check.exit_code !== 0);
  const chance = runs.length === 1 && runs[0].chance;
  return (
    checks.length > 0 &&
    html(
      "div",
      { class: "answer" },
      html("p", { class: "lead" }, `Of ${counted(checks.length, "check")}: ${tally}.`),
      worst &&
        html(
          "p",
          {},
          comparisons.length > 1 && "The highest cost that is sure: ",
          html("b", {}, worst.label),
          `. ${worst.sentence}.`,
        ),
      history?.regressions > 0 &&
        html(
          "p",
          { class: "bad" },
          `▲ The history has ${counted(history?.regressions, "new regression")}.`,
        ),
      history?.ended > 0 &&
        html("p", { class: "unsure" }, `${history?.ended} of the history's series ended.`),
      troubles.length > 0 &&
        html(
          "ul",
          {},
          ...troubles
            .slice(0, 5)
            .map(({ name, message }) => html("li", {}, html("b", {}, name), `: ${message}`)),
        ),
      chance &&
        html(
          "p",
          { class: "quiet" },
          `${chance.slower_or_faster} of ${chance.comparisons} ` +
            `came out slower or faster. Chance alone would seldom give more than ${chance.most_by_chance}.`,
        ),
    )
  );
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
  return html(
    "div",
    { class: `whisker ${standing(comparison).tone}`, "aria-hidden": "true" },
    part("zero", 0),
    Number.isFinite(budget) && part("budget", budget),
    isKnown(overhead) && part("span", overhead.low, overhead.high),
    isKnown(overhead) && place(overhead.low) === 0 && part("cut-left", overhead.low),
    isKnown(overhead) && place(overhead.high) === 100 && part("cut-right", overhead.high),
    isKnown(overhead) && part("dot", overhead.estimate),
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
  const known = comparisons.filter((one) => isKnown(one.overhead));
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
      link.addEventListener("click", () => details[i].setAttribute("open", ""));
      const { mark, tone } = standing(one);
      return [
        link,
        figureCell(one.overhead, FORMATS.percent),
        whisker(one, place),
        html("span", { class: tone }, mark),
      ];
    }),
  );
  plot?.classList.add("forest");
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
      ),
    )
  );
}
