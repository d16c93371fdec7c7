// The machine, its kernels, and how to run the same again.

/** @param {Entry} kernel */
function kernelFigure(kernel) {
  return figureCell(kernel.value ?? kernel, FORMATS[kernel.unit]);
}

/**
 * @param {Entry} run
 * @returns {Child[]}
 */
function kernelsAnswer({ machine, benchmarks = [], other_work_share: otherWork }) {
  /** @type {Entry[]} */
  const main = benchmarks.filter(
    (/** @type {Entry} */ one) => one.value && ["latency", "bandwidth"].includes(one.group),
  );
  if (!main.length) return [];
  /** @type {(kernel: Entry) => string} */
  const size = ({ name }) => {
    const cache = machine?.caches?.find((/** @type {Entry} */ { level }) =>
      name.startsWith(`L${level} `),
    );
    return cache ? ` (a cache of ${FORMATS.bytes(cache.bytes)})` : "";
  };
  return [
    lead("", `Caches and bandwidth of ${machine?.kind ?? "this machine"}`),
    bullets(
      main.map((one) => [
        `${one.name}${size(one)}: `,
        html("b", {}, kernelFigure(one).content),
        one.disturbed && html("span", { class: "unsure" }, " ⚠ disturbed by other work"),
      ]),
    ),
    Number.isFinite(otherWork) &&
      html("p", { class: "quiet" }, `Other work took ${FORMATS.share(otherWork)} of the CPUs.`),
  ];
}

/**
 * @param {Entry} run
 * @returns {Child[]}
 */
function kernelParts({ machine, benchmarks = [], noise = [] }) {
  const curve = benchmarks.filter((/** @type {Entry} */ one) => one.group === "curve");
  return [
    gallery(
      chart(
        "Memory",
        { label: "bytes in use", format: FORMATS.bytes, log: 4 },
        { label: "latency of a dependent load", format: FORMATS.seconds, log: 10 },
        [
          {
            name: "",
            joined: true,
            points: curve.flatMap((/** @type {Entry} */ one) =>
              one.value ? pointAt(one.bytes, one.value) : [],
            ),
          },
        ],
        (machine?.caches ?? []).map((/** @type {Entry} */ cache) => ({
          x: cache.bytes,
          label: `L${cache.level} ${FORMATS.bytes(cache.bytes)}`,
        })),
      ),
    ),
    table(
      ["Kernel", "95% interval"],
      benchmarks.flatMap((/** @type {Entry} */ one) =>
        curve.includes(one)
          ? []
          : [[one.name + (one.disturbed ? " ⚠ disturbed" : ""), kernelFigure(one)]],
      ),
    ),
    table(
      ["A JVM against itself", "Pairs scatter by", "±1% takes"],
      noise.map((/** @type {Entry} */ one) => [
        one.workload,
        figureCell(one.pair_deviation ?? one, FORMATS.share),
        figureCell(one.seconds_for_one_percent, FORMATS.seconds),
      ]),
    ),
  ];
}

/**
 * @param {Entry} run
 * @returns {Child[]}
 */
function machineParts({ machine, drawing }) {
  return [
    drawing &&
      html(
        "div",
        { class: "scroll", tabindex: 0 },
        html("img", {
          src: `data:image/svg+xml,${encodeURIComponent(drawing)}`,
          alt: `${machine.kind}, with the first comparison's CPUs marked`,
        }),
      ),
    facts([
      ["host", machine.host],
      ["kernel", machine.kernel],
      ...Object.entries(machine.facts ?? {}).map(
        ([name, value]) =>
          /** @type {[string, string]} */ ([
            name.replaceAll("_", " "),
            value !== null && (name.endsWith("share") ? FORMATS.share(value) : String(value)),
          ]),
      ),
    ]),
  ];
}

/**
 * @param {Entry[]} runs
 * @param {(run: Entry) => Child[]} partsOf
 */
function forEachRun(runs, partsOf) {
  return runs.flatMap((run, i) => {
    const parts = partsOf(run);
    return [runs.length > 1 && parts.some(Boolean) && html("h3", {}, `Run ${i + 1}`), ...parts];
  });
}

/** @param {Entry[]} runs */
function kernels(runs) {
  return section("Kernels", ...forEachRun(runs, kernelParts));
}

/** @param {Entry[]} runs */
function machines(runs) {
  return section("Machine", ...forEachRun(runs, (run) => (run.machine ? machineParts(run) : [])));
}

/** @param {Entry[]} runs */
function repeating(runs) {
  return section(
    "To repeat it",
    ...forEachRun(runs, (run) => [
      run.command_line && html("pre", {}, run.command_line),
      facts([
        ["In the folder", run.working_folder],
        ["Result", run.folder],
        ["tare", run.tare],
      ]),
    ]),
  );
}
