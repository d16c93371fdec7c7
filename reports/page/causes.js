// GC causes: whether each appeared, where, and the proof.

const MOST_CAUSES_OPEN = 3;

/** @param {Entry} cause */
function causeOutcome({ status, failure, rate, appearances, runs }) {
  if (failure) return { text: "✖ could not be tried", tone: "bad" };
  if (status === "unreachable") return { text: "– unreachable", tone: "quiet" };
  const [mark, tone] = status === "reproduced" ? ["✔", "good"] : ["✖", "bad"];
  return { text: `${mark} ${rate ? `${appearances} of ${runs}` : status.replace("-", " ")}`, tone };
}

/** @param {Entry} cause */
function causeLabel({ cause, jdk, gc }) {
  return [cause, jdk && `JDK ${jdk}`, gc].filter(Boolean).join(", ");
}

/**
 * The catalogue marks code with backticks.
 * @param {string | null | undefined} text
 */
function withCode(text) {
  return (
    text &&
    html("span", {}, ...text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part)))
  );
}

/**
 * @param {Entry} cause
 * @returns {[string, Child][]}
 */
function adviceOn({ meaning, when, cure }) {
  return [
    ["Means", withCode(meaning)],
    ["When", withCode(when)],
    ["To try", withCode(cure)],
  ];
}

/**
 * @param {Entry[]} causes
 * @returns {Child[]}
 */
function causesAnswer(causes) {
  if (!causes.length) return [];
  const tried = causes.filter((one) => one.attempts > 0);
  const missed = tried.filter((one) => one.status !== "reproduced");
  /** @type {(one: Entry) => string} */
  const sentence = (one) =>
    `${causeLabel(one)}: ` +
    (one.rate
      ? `appeared in ${one.appearances} of ${counted(one.runs, "run")}, ` +
        `which is ${withInterval(one.rate, FORMATS.share)}.`
      : `${causeOutcome(one).text.slice(2)}.`);
  const isOneCause = causes.every((one) => one.cause === causes[0].cause);
  return [
    causes.length === 1
      ? lead(causeOutcome(causes[0]).tone, sentence(causes[0]))
      : lead(
          missed.length ? "bad" : "",
          isOneCause && `${causes[0].cause}: `,
          `${tried.length - missed.length} of the ${tried.length} tried were reproduced.`,
        ),
    causes.length > 1 &&
      bullets(
        missed.map((one) => [sentence(one)]),
        MOST_LISTED,
      ),
    isOneCause && facts(adviceOn(tried[0] ?? causes[0])),
  ];
}

/** @param {string} word */
function shellWord(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {Entry} cause */
function attemptFacts(cause) {
  const { proof, failure, log, command } = cause;
  return facts([
    ["Why", withCode(failure?.reason ?? cause.reason)],
    ["Shown", cause.shown],
    ["Proof", proof && html("code", {}, proof.text)],
    ["Counts as", proof?.counted_as],
    ["Note", withCode(cause.notes?.join(" "))],
    ["Log", log && (proof?.line_number ? `${log}:${proof.line_number}` : log)],
    ["JFR", cause.recording],
    ["Command", command && html("code", {}, command.map(shellWord).join(" "))],
    ["Output", failure?.last_output && html("pre", {}, failure.last_output)],
  ]);
}

/**
 * @param {Entry[]} attempts at one cause
 * @param {boolean} withAdvice
 * @returns {Child[]}
 */
function proofParts(attempts, withAdvice) {
  const launched = attempts.filter((one) => one.attempts > 0);
  const others = attempts.filter((one) => !launched.includes(one));
  return [
    withAdvice && facts(adviceOn(attempts[0])),
    ...launched.flatMap((one) => [
      html("h3", {}, `${causeLabel(one)}: ${causeOutcome(one).text}`),
      attemptFacts(one),
    ]),
    bullets(others.map((one) => [`${causeLabel(one)}: `, withCode(one.reason) || one.status])),
  ];
}

/** @param {Entry[]} causes */
function causeMatrix(causes) {
  const byCause = [...grouped(causes, (one) => one.cause)];
  const placed = causes.filter((one) => one.gc && one.jdk);
  return section(
    "GC causes",
    placed.length > 1 &&
      grid(
        placed,
        (one) => `${one.cause}, JDK ${one.jdk}`,
        (one) => one.gc,
        ([one]) => {
          const { text, tone } = causeOutcome(one);
          return { key: text, content: html("span", { class: tone }, text) };
        },
      ),
    placed.length > 1 &&
      html(
        "p",
        { class: "quiet" },
        "A blank cell was not tried. Where a cause is unreachable, the reason is below.",
      ),
    ...byCause.map(([name, attempts]) =>
      folded(
        `${name}: proofs and reasons`,
        () => proofParts(attempts, byCause.length > 1),
        causes.length <= MOST_CAUSES_OPEN,
        { class: "printed" },
      ),
    ),
  );
}
