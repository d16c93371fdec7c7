#include "script/plan_reader.h"

#include "base/document.h"
#include "base/memory.h"
#include "measure/latency.h"

static char *text_of(const json_t *table, const char *key)
{
    return text_copy(document_get_text(table, key));
}

static double number_or_zero(const json_t *table, const char *key)
{
    return json_number_value(json_object_get(table, key));
}

static bool truth_of(const json_t *table, const char *key)
{
    return json_is_true(json_object_get(table, key));
}

static struct words words_of(const json_t *table, const char *key)
{
    struct words words = {0};
    const json_t *list = json_object_get(table, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        words_add(&words, json_string_value(json_array_get(list, i)));
    return words;
}

/* Its place among the names; 0 for any other. */
static int choice_of(const json_t *table, const char *key, const char *const *names, int count)
{
    while (--count > 0 && !document_text_is(table, key, names[count]))
        continue;
    return count;
}

static struct proof_plan read_proof(const json_t *table, struct proof_plan counting)
{
    static const char *const kinds[] = {"written", "file", "jfr", "times", "journal", "counted"};
    return (struct proof_plan){
        .kind = choice_of(table, "kind", kinds, PROOF_KIND_COUNT),
        .file = text_of(table, "file"),
        .events = words_of(table, "events"),
        .is_untimed = truth_of(table, "untimed"),
        .hint = text_of(table, "hint"),
        .count = counting.count,
        .script = counting.script,
        .counter_number = (size_t)number_or_zero(table, "counter"),
    };
}

static struct profile_plan read_profile(const json_t *table)
{
    static const char *const bases[] = {"", "cpu", "clock", "bytes"};
    return (struct profile_plan){profile_kind_named(document_get_text(table, "type")),
                                 text_of(table, "file"), document_get_number(table, "interval"),
                                 choice_of(table, "basis", bases, SAMPLING_BASIS_COUNT)};
}

static struct profiler_plan read_profiler(const json_t *table, struct proof_plan counting)
{
    const json_t *proofs = json_object_get(table, "proofs");
    const json_t *profiles = json_object_get(table, "profiles");
    struct profiler_plan profiler = {
        .name = text_of(table, "name"),
        .adds_something = truth_of(table, "adds_something"),
        .flags = words_of(table, "flags"),
        .environment = words_of(table, "environment"),
        .files = json_incref(json_object_get(table, "files")),
        .attach = json_incref(json_object_get(table, "attach")),
        .proofs = memory_new(json_array_size(proofs) + 1, sizeof(struct proof_plan)),
        .proof_count = json_array_size(proofs),
        .profiles = memory_new(json_array_size(profiles) + 1, sizeof(struct profile_plan)),
        .profile_count = json_array_size(profiles),
        .snapshot = json_incref(json_object_get(table, "snapshot")),
        .interval = text_of(table, "interval"),
        .period_seconds = number_or_zero(table, "period"),
    };
    for (size_t i = 0; i < profiler.proof_count; i++)
        profiler.proofs[i] = read_proof(json_array_get(proofs, i), counting);
    for (size_t i = 0; i < profiler.profile_count; i++)
        profiler.profiles[i] = read_profile(json_array_get(profiles, i));
    return profiler;
}

static struct workload_plan read_workload(const json_t *table)
{
    return (struct workload_plan){
        .name = text_of(table, "name"),
        .parameters = json_incref(json_object_get(table, "parameters")),
        .command = words_of(table, "command"),
        .class_path = text_of(table, "class_path"),
        .class_name = text_of(table, "class"),
        .arguments = words_of(table, "arguments"),
        .operation = text_of(table, "operation"),
        .tally = text_of(table, "tally"),
        .flags = words_of(table, "flags"),
        .level = text_of(table, "level"),
        .is_users = truth_of(table, "is_users"),
        .blocks = truth_of(table, "blocks"),
        .asked = json_incref(json_object_get(table, "asked")),
        .iterations = text_of(table, "iterations"),
        .iteration_unit_seconds = number_or_zero(table, "iteration_unit"),
        .load = words_of(table, "load"),
        .ready = words_of(table, "ready"),
        .requests = text_of(table, "requests"),
        .idle_threads = (int)number_or_zero(table, "idle_threads"),
        .shares = json_incref(json_object_get(table, "shares")),
        .threads = (int)number_or_zero(table, "threads"),
        .fewest_cores = (int)number_or_zero(table, "fewest_cores"),
        .allocates = truth_of(table, "allocates"),
        .paced_rate = number_or_zero(table, "paced_rate"),
        .paces_tally = truth_of(table, "paces_tally"),
        .shortest_warmup_seconds = number_or_zero(table, "shortest_warmup"),
        .longest_warmup_seconds = number_or_zero(table, "longest_warmup"),
        .window_seconds = number_or_zero(table, "window"),
    };
}

static struct comparison_plan read_comparison(const json_t *table, struct proof_plan counting)
{
    struct comparison_plan plan = {
        .name = text_of(table, "name"),
        .variant = text_of(table, "variant"),
        .origin = text_of(table, "origin"),
        .curve = text_of(table, "curve"),
        .ranking = text_of(table, "ranking"),
        .policy = memory_new(1, sizeof(struct policy)),
        .lanes = (int)number_or_zero(table, "side_by_side"),
        .allocator = text_of(table, "allocator"),
        .skip_reason = text_of(table, "skip_reason"),
        .workload = read_workload(json_object_get(table, "workload")),
        .profilers = {[SIDE_BASELINE] = read_profiler(json_object_get(table, "baseline"), counting),
                      [SIDE_PROFILED] =
                          read_profiler(json_object_get(table, "profiled"), counting)},
        .wanted_jdk = text_of(table, "jdk"),
        .gc = text_of(table, "gc"),
        .heap_bytes = number_or_zero(table, "heap"),
        .heap_is_given = truth_of(table, "heap_is_given"),
        .jvm_flags = words_of(table, "jvm_flags"),
        .counters = words_of(table, "counters"),
        .rule = {.precision = document_get_number(table, "precision"),
                 .budget = document_get_number(table, "budget"),
                 .exact_pairs = (size_t)number_or_zero(table, "pairs")},
        .strict = truth_of(table, "strict"),
        .allow_undecided = truth_of(table, "allow_undecided"),
        .max_seconds = document_get_number(table, "max_time"),
        .timeout_seconds = document_get_number(table, "timeout"),
        .warmup_seconds = document_get_number(table, "warmup"),
        .window_seconds = document_get_number(table, "window"),
        .cores = (int)number_or_zero(table, "cores"),
        .schedule = document_text_is(table, "schedule", "duet")         ? SCHEDULE_DUET
                    : document_text_is(table, "schedule", "sequential") ? SCHEDULE_SEQUENTIAL
                                                                        : SCHEDULE_ANY,
    };
    struct error checked_by_script;
    policy_parse(document_get_text(table, "placement"), plan.policy, &checked_by_script);
    for (int i = 0; i < LATENCY_STATISTICS; i++)
        plan.latency_budgets[i] = document_get_number(json_object_get(table, "latency_budgets"),
                                                      latency_statistics[i].name);
    return plan;
}

void plan_read(const json_t *comparisons, struct proof_plan counting, struct plan *plan)
{
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        plan->comparisons = memory_grow(plan->comparisons, plan->count, sizeof *plan->comparisons);
        plan->comparisons[plan->count++] =
            read_comparison(json_array_get(comparisons, i), counting);
    }
}
