#include "script/plan_reader.h"

#include "base/document.h"
#include "base/memory.h"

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

static struct profiler_plan read_profiler(const json_t *table)
{
    static const char *const kinds[] = {
        [EVIDENCE_NOTHING] = "nothing", [EVIDENCE_FLAGS] = "flags", [EVIDENCE_FILE] = "file",
        [EVIDENCE_JFR] = "jfr",         [EVIDENCE_TIMES] = "times",
    };
    struct profiler_plan profiler = {
        .name = text_of(table, "name"),
        .flags = words_of(table, "flags"),
        .evidence_file = text_of(table, "evidence_file"),
        .required_file = text_of(table, "required_file"),
        .period_seconds = number_or_zero(table, "period"),
    };
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        if (document_text_is(table, "evidence", kinds[kind]))
            profiler.evidence = kind;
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

static struct comparison_plan read_comparison(const json_t *table)
{
    return (struct comparison_plan){
        .name = text_of(table, "name"),
        .variant = text_of(table, "variant"),
        .origin = text_of(table, "origin"),
        .workload = read_workload(json_object_get(table, "workload")),
        .profilers = {[SIDE_BASELINE] = read_profiler(json_object_get(table, "baseline")),
                      [SIDE_PROFILED] = read_profiler(json_object_get(table, "profiled"))},
        .wanted_jdk = text_of(table, "jdk"),
        .gc = text_of(table, "gc"),
        .heap_bytes = number_or_zero(table, "heap"),
        .jvm_flags = words_of(table, "jvm_flags"),
        .counters = words_of(table, "counters"),
        .rule = {.precision = document_get_number(table, "precision"),
                 .budget = document_get_number(table, "budget"),
                 .exact_pairs = (size_t)number_or_zero(table, "pairs")},
        .strict = truth_of(table, "strict"),
        .max_seconds = document_get_number(table, "max_time"),
        .timeout_seconds = document_get_number(table, "timeout"),
        .warmup_seconds = document_get_number(table, "warmup"),
        .window_seconds = document_get_number(table, "window"),
        .cores = (int)number_or_zero(table, "cores"),
        .schedule = document_text_is(table, "schedule", "duet")         ? SCHEDULE_DUET
                    : document_text_is(table, "schedule", "sequential") ? SCHEDULE_SEQUENTIAL
                                                                        : SCHEDULE_ANY,
    };
}

void plan_read(const json_t *comparisons, struct plan *plan)
{
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        plan->comparisons = memory_grow(plan->comparisons, plan->count, sizeof *plan->comparisons);
        plan->comparisons[plan->count++] = read_comparison(json_array_get(comparisons, i));
    }
}
