// tare against answers that are known.

/** @type {Record<string, string[]>} */
const DOSE_LOOKS = { right: ["✔ right", "good"], wrong: ["✖ wrong", "bad"] };

/**
 * @param {Entry} calibration
 * @returns {Child[]}
 */
function calibrationAnswer({ workload, failed, none, doses }) {
  const counts = [...grouped(doses, (/** @type {Entry} */ one) => one.verdict)].map(
    ([verdict, all]) => `${all.length} ${verdict}`,
  );
  const ofDoses = doses.length ? `Of ${counted(doses.length, "dose")}: ${counts.join(", ")}.` : "";
  return [
    lead(
      failed ? "bad" : "",
      failed
        ? `Calibration failed on ${workload}; tare doctor may say why. ${ofDoses}`
        : `On ${workload}, no known answer came out wrong. ${ofDoses}`,
    ),
    bullets(
      none.unavailable
        ? [[`The bias is unavailable, because ${none.unavailable}.`]]
        : [
            [
              `With no profiler, ${none.hold_zero} of ${none.comparisons} intervals hold 0; ` +
                `chance allows as few as ${none.fewest_by_chance}.`,
            ],
            [`The bias, which is their mean, is ${withInterval(none.bias, FORMATS.percent)}.`],
            ...none.detectable.map((/** @type {Entry} */ { seconds, overhead }) => [
              `In ${seconds} s, four runs of five detect an overhead of ` +
                `${withInterval(overhead, FORMATS.percent)}.`,
            ]),
          ],
    ),
  ];
}

/**
 * @param {Entry} calibration
 * @returns {Child[]}
 */
function doseParts({ workload, doses }) {
  return [
    doses.length > 0 && html("h3", {}, `On ${workload}`),
    table(
      ["Dose", "True cost", "Measured", "Error, in points", "Tolerated", "Verdict"],
      doses.map((/** @type {Entry} */ dose) => {
        const [text, tone] = DOSE_LOOKS[dose.verdict] ?? [dose.verdict, "unsure"];
        return [
          dose.profiler,
          FORMATS.percent(dose.truth),
          figureCell(dose.overhead, FORMATS.percent),
          figureCell(dose.error, FORMATS.points),
          FORMATS.points(dose.tolerance).replace("+", "±"),
          html("span", { class: tone }, text),
        ];
      }),
    ),
  ];
}

/** @param {Entry[]} runs */
function calibrations(runs) {
  return section("Doses", ...runs.flatMap((run) => run.calibration ?? []).flatMap(doseParts));
}
