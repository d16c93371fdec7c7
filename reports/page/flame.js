// A flame graph of buttons, with callers above callees. Pressing a frame zooms in on it.

/** @typedef {{name: string, value: number, callees: Frame[], caller?: Frame}} Frame */

/** @param {Entry} flame */
function framesOf(flame) {
  /** @type {Frame[]} */
  const stack = [{ name: "all", value: flame.total, callees: [] }];
  for (const [depth, value, name] of flame.nodes.map(fieldsOf)) {
    stack[depth + 1] = { name, value, callees: [], caller: stack[depth] };
    stack[depth].callees.push(stack[depth + 1]);
  }
  return stack[0];
}

/** @param {Entry | undefined} flame */
function flameGraph(flame) {
  if (!flame) return null;
  const holder = html("div", { class: "flame" });

  /**
   * @param {Frame} frame
   * @param {Frame} top
   * @returns {HTMLElement}
   */
  function draw(frame, top) {
    const title = `${frame.name}, ${FORMATS.share(frame.value / flame?.total)}`;
    const button = html(
      "button",
      { title, "aria-label": title },
      frame.name.split(".").slice(-2).join("."),
    );
    button.addEventListener("click", () => {
      const next = frame === top ? (frame.caller ?? frame) : frame;
      holder.replaceChildren(draw(next, next));
      holder.querySelector("button")?.focus();
    });
    const node = html(
      "div",
      {},
      button,
      html(
        "div",
        { class: "callees" },
        ...frame.callees.sort((a, b) => b.value - a.value).map((callee) => draw(callee, top)),
      ),
    );
    node.style.width = `${frame === top ? 100 : (100 * frame.value) / (frame.caller ?? frame).value}%`;
    return node;
  }

  const root = framesOf(flame);
  holder.append(draw(root, root));
  return html(
    "figure",
    {},
    html(
      "figcaption",
      {},
      html("b", {}, "Flame graph"),
      `: ${flame.type}, in ${flame.unit}, over the first profiled launch. Press a frame to zoom in, ` +
        "and the top one to zoom out.",
    ),
    holder,
  );
}
