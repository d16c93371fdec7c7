#include "model/plan.h"

#include <string.h>

#include "model/codec.h"

#define SCHEDULE_NAME(NAME, name) #name,

const char *const side_names[SIDE_COUNT] = {"baseline", "profiled"};
const char *const schedule_names[SCHEDULE_COUNT + 1] = {"auto", SCHEDULES(SCHEDULE_NAME) NULL};
const char *const metric_names[] = {"time", "cpu", "latency", NULL};

const char *const budget_kind_names[] = {"share", "amount", "level", NULL};

const struct latency_statistic latency_statistics[LATENCY_STATISTICS] = {
    {"p50", "latency_p50_seconds", 0.5},
    {"p99", "latency_p99_seconds", 0.99},
    {"p99.9", "latency_p999_seconds", 0.999},
    {"max", "latency_max_seconds", 1},
};

const struct budget *plan_find_budget(const struct comparison_plan *plan, const char *reading)
{
    for (size_t i = 0; i < plan->budget_count; i++) {
        const char *own = plan->budgets[i].reading;
        if (plan->budgets[i].kind == BUDGET_SHARE &&
            (own && reading ? strcmp(own, reading) == 0 : own == reading))
            return &plan->budgets[i];
    }
    return NULL;
}

static const char *const evidence_kinds[] = {"written", "file",    "jfr", "times",
                                             "journal", "counted", NULL};
static const char *const trades[] = {"auto", "on", "off", NULL};
static const char *const sampling_bases[] = {"unknown", "cpu", "clock", "bytes", "threads", NULL};

/* clang-format off */
#define RECORD struct evidence_rule
static SHAPE(evidence_shape,
    CHOICE("kind", kind, REQUIRED, evidence_kinds),
    FIELD("file", file, REQUIRED),
    FIELD("events", events, "[]"),
    FIELD("untimed", is_untimed, "false"),
    FIELD("hint", hint, "null"),
    FIELD("counter", counter_number, "0"));
#undef RECORD

#define RECORD struct profile_plan
static SHAPE(profile_shape,
    FIELD("type", type, REQUIRED),
    FIELD("file", file, REQUIRED),
    FIELD("interval", interval, "null"),
    CHOICE("basis", basis, "\"unknown\"", sampling_bases));
#undef RECORD

#define RECORD struct named_text
static SHAPE(file_shape,
    FIELD("name", name, REQUIRED),
    FIELD("text", text, REQUIRED));
#undef RECORD

#define RECORD struct profiler_switch
static SHAPE(switch_shape,
    FIELD("flags", flags, REQUIRED),
    FIELD("start", start, REQUIRED),
    FIELD("stop", stop, REQUIRED),
    FIELD("loads_late", loads_late, REQUIRED));
#undef RECORD

#define RECORD struct profiler
static SHAPE(profiler_shape,
    FIELD("name", name, REQUIRED),
    FIELD("adds_something", adds_something, REQUIRED),
    FIELD("flags", flags, REQUIRED),
    FIELD("environment", environment, REQUIRED),
    FIELD("attach", attach, REQUIRED),
    LIST("files", files, file_count, REQUIRED, file_shape),
    LIST("proofs", evidence, evidence_count, REQUIRED, evidence_shape),
    LIST("profiles", profiles, profile_count, REQUIRED, profile_shape),
    FIELD("snapshot", snapshot, "null"),
    FIELD("interval", interval, "null"),
    FIELD("period", period_seconds, "0"),
    FIELD("is_unknown", is_unknown, "false"),
    FIELD("follows_wall_clock", follows_wall_clock, "false"),
    OPTIONAL_PART("switch", switching, switch_shape));
#undef RECORD

#define RECORD struct workload
static SHAPE(workload_shape,
    FIELD("name", name, REQUIRED),
    FIELD("driver", driver, REQUIRED),
    FIELD("parameters", parameters, REQUIRED),
    FIELD("command", command, "[]"),
    FIELD("is_wrapped", is_wrapped, "false"),
    FIELD("iterations", iterations, "null"),
    FIELD("iteration_unit", iteration_unit_seconds, "0"),
    FIELD("load", load, "[]"),
    FIELD("ready", ready, "[]"),
    FIELD("requests", requests, "null"),
    FIELD("class_path", class_path, REQUIRED),
    FIELD("class", class_name, "null"),
    FIELD("arguments", arguments, REQUIRED),
    FIELD("flags", flags, "[]"),
    FIELD("operation", operation, REQUIRED),
    FIELD("tally", tally, "null"),
    FIELD("level", level, "null"),
    FIELD("asked", asked, "{}"),
    FIELD("shares", shares, "null"),
    FIELD("threads", threads, "0"),
    FIELD("idle_threads", idle_threads, "0"),
    FIELD("fewest_cores", fewest_cores, "1"),
    FIELD("is_users", is_users, "false"),
    FIELD("allocates", allocates, "false"),
    FIELD("blocks", blocks, "false"),
    FIELD("paced_rate", paced_rate, "0"),
    FIELD("paces_tally", paces_tally, "false"),
    FIELD("shortest_warmup", shortest_warmup_seconds, REQUIRED),
    FIELD("longest_warmup", longest_warmup_seconds, REQUIRED),
    FIELD("window", window_seconds, REQUIRED));
#undef RECORD

#define RECORD struct arm
static SHAPE(arm_shape,
    FIELD("name", name, REQUIRED),
    PART("workload", workload, workload_shape),
    PART("profiler", profiler, profiler_shape),
    FIELD("jdk", wanted_jdk, "null"),
    FIELD("gc", gc, "null"),
    FIELD("heap", heap_bytes, "0"),
    FIELD("heap_multiple", heap_multiple, "0"),
    FIELD("heap_is_given", heap_is_given, REQUIRED),
    FIELD("flags", flags, REQUIRED),
    FIELD("env", environment, "[]"),
    FIELD("allocator", allocator, "null"),
    FIELD("placement", placement, REQUIRED),
    FIELD("cores", cores, "0"));
#undef RECORD

#define RECORD struct budget
static SHAPE(budget_shape,
    FIELD("name", name, REQUIRED),
    FIELD("reading", reading, "null"),
    FIELD("limit", limit, REQUIRED),
    CHOICE("kind", kind, "\"share\"", budget_kind_names));
#undef RECORD

#define RECORD struct comparison_plan
SHAPE(comparison_plan_shape,
    FIELD("name", name, REQUIRED),
    FIELD("variant", variant, "null"),
    FIELD("origin", origin, "null"),
    FIELD("curve", curve, "null"),
    FIELD("ranking", ranking, "null"),
    FIELD("versus", versus, "null"),
    FIELD("heap_group", heap_group, "null"),
    FIELD("has_heap_curve", has_heap_curve, "false"),
    FIELD("wants_all_cores", wants_all_cores, "false"),
    LIST("arms", arms, arm_count, REQUIRED, arm_shape),
    CHOICE("metric", metric, REQUIRED, metric_names),
    FIELD("judged_reading", judged_reading, "null"),
    FIELD("times_whole_process", times_whole_process, REQUIRED),
    LIST("budgets", budgets, budget_count, REQUIRED, budget_shape),
    FIELD("strict", strict, "false"),
    FIELD("explain", explains, "false"),
    FIELD("allow_undecided", allow_undecided, "false"),
    FIELD("precision", precision, REQUIRED),
    FIELD("precision_is_given", precision_is_given, "false"),
    FIELD("simultaneous", simultaneous, "1"),
    FIELD("pairs", exact_pairs, "0"),
    FIELD("max_time", max_seconds, REQUIRED),
    FIELD("timeout", timeout_seconds, REQUIRED),
    FIELD("warmup", warmup_seconds, "null"),
    FIELD("window", window_seconds, "null"),
    FIELD("counters", counters, REQUIRED),
    FIELD("probes", probes, "[]"),
    CHOICE("schedule", schedule, "\"auto\"", schedule_names),
    CHOICE("trade", trade, "\"auto\"", trades),
    FIELD("side_by_side", lanes, REQUIRED),
    FIELD("schedule_reason", schedule_reason, "null"),
    FIELD("skip_reason", skip_reason, "null"));
/* clang-format on */
