// A flame graph of buttons, with callers above callees. Pressing a frame zooms in on it.

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {number} value
 * @property {Frame[]} callees
 * @property {Frame} [caller]
 * @property {Interval | null} [change] in a differential graph, where it is more than noise
 */

/**
 * Without a package, a library, or the address in a lambda's class.
 * @param {string} name
 */
function shortFrameName(name) {
  return name
    .replace(/^\S*?\.(?:so(?:\.\d+)*|dylib)\.(?=\D)/, "")
    .replace(/\$\$Lambda.*(?=\.[^.]+$)/, () => "$$Lambda")
    .replace(/^(?:[a-z_]\w*[./])+(?=[^.:]+\.[^.]+$)/, "");
}

/**
 * The frame that an arrow leads to, if there is one.
 * @param {HTMLElement} button
 * @param {string} key
 */
function frameBeside(button, key) {
  const node = button.parentElement;
  return {
    ArrowUp: node?.parentElement?.closest(".callees")?.parentElement,
    ArrowDown: button.nextElementSibling?.firstElementChild,
    ArrowLeft: node?.previousElementSibling,
    ArrowRight: node?.nextElementSibling,
  }[key]?.querySelector("button");
}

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

/**
 * @param {Frame} root
 * @param {string} heading
 * @param {string} caption
 * @param {(frame: Frame) => string} describe
 */
function flameFigure(root, heading, caption, describe) {
  const holder = html("div", { class: "flame" });
  const readout = html("p", { class: "readout" }, `${root.name}, ${describe(root)}`);
  holder.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    frameBeside(event.target, event.key)?.focus();
  });

  /**
   * @param {Frame} frame
   * @param {Frame} top
   * @returns {HTMLElement}
   */
  function draw(frame, top) {
    const title = `${frame.name}, ${describe(frame)}`;
    const sign = frame.change ? (frame.change.estimate > 0 ? "more" : "less") : "";
    const button = html(
      "button",
      { title, "aria-label": title, class: sign, tabindex: frame === top ? 0 : -1 },
      { more: "▲ ", less: "▼ ", "": "" }[sign] + shortFrameName(frame.name),
    );
    button.addEventListener("pointerenter", () => (readout.textContent = title));
    button.addEventListener("focus", () => {
      holder.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      button.tabIndex = 0;
      readout.textContent = title;
    });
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

  holder.append(draw(root, root));
  return html(
    "figure",
    {},
    html(
      "figcaption",
      {},
      html("b", {}, heading),
      `: ${caption} Press a frame to zoom in, and the top one to zoom out. Arrows move.`,
    ),
    holder,
    readout,
  );
}

/** @param {Entry | undefined} flame */
function flameGraph(flame) {
  if (!flame) return null;
  /** @type {Format} */
  const amount = FORMATS[flame.unit] ?? ((value) => `${value} ${flame.unit}`);
  return flameFigure(
    framesOf(flame),
    "Flame graph",
    `${flame.type}, ${amount(flame.total)} over the first profiled launch.`,
    (frame) => `${amount(frame.value)}, ${FORMATS.share(frame.value / flame.total)} of all`,
  );
}

/** @param {Entry[]} nodes in preorder */
function differentialFlameGraph(nodes) {
  /** @type {Frame[]} */
  const stack = [{ name: "all", value: 0, callees: [] }];
  for (const { depth, frame, baseline, profiled, share } of nodes) {
    // The mean keeps code that only one side has, and fits callees inside their caller.
    const value = (baseline + profiled) / 2;
    stack[depth + 1] = { name: frame, value, callees: [], caller: stack[depth], change: share };
    stack[depth].callees.push(stack[depth + 1]);
    stack[0].value += depth ? 0 : value;
  }
  return flameFigure(
    stack[0],
    "Differential flame graph",
    "CPU per operation, as the mean of both sides. ▲ costs more than in the baseline, and ▼ less.",
    (frame) => (frame.change ? withInterval(frame.change, FORMATS.percent) : "no clear change"),
  );
}
