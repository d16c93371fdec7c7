// The machine, and how to run the same again.

/**
 * @param {Entry} run
 * @returns {Child[]}
 */
function machineParts({ machine, drawing, benchmarks = [], noise = [] }) {
  const curve = benchmarks.filter((/** @type {Entry} */ one) => one.group === "curve");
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
        (machine.caches ?? []).map((/** @type {Entry} */ cache) => ({
          x: cache.bytes,
          label: `L${cache.level}`,
        })),
      ),
    ),
    table(
      ["Kernel", "95% interval"],
      benchmarks.flatMap((/** @type {Entry} */ one) =>
        curve.includes(one) ? [] : [[one.name, figureCell(one.value ?? one, FORMATS[one.unit])]],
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
  return runs.flatMap((run, i) => [
    runs.length > 1 && html("h3", {}, `Run ${i + 1}`),
    ...partsOf(run),
  ]);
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
