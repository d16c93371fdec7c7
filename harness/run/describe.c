#include "run/describe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/answer.h"
#include "estimate/next_step.h"
#include "estimate/overhead.h"
#include "estimate/warnings.h"
#include "os/os.h"
#include "plan/arm_flags.h"
#include "plan/jdk.h"
#include "run/accuracy.h"
#include "run/curves.h"
#include "run/describe_arms.h"
#include "run/describe_budgets.h"
#include "run/describe_jvms.h"
#include "run/describe_readings.h"

static const char *const verdict_names[] = {
    [VERDICT_INCONCLUSIVE] = "inconclusive",
    [VERDICT_NEGLIGIBLE] = "negligible",
    [VERDICT_SLOWER] = "slower",
    [VERDICT_FASTER] = "faster",
};
static const char *const stop_names[] = {
    [STOP_NOT_YET] = NULL,
    [STOP_PRECISION] = "precision",
    [STOP_LARGE_OVERHEAD] = "large-overhead",
    [STOP_BUDGET] = "budget",
    [STOP_PAIRS] = "pairs",
    [STOP_TIME] = "time-limit",
};

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

json_t *describe_identity(const struct comparison_plan *plan)
{
    const struct arm *baseline = &plan->arms[SIDE_BASELINE], *arm = &plan->arms[SIDE_PROFILED];
    char *gc = strcmp(baseline->gc, arm->gc) == 0 ? text_copy(arm->gc)
                                                  : text_format("%s vs %s", baseline->gc, arm->gc);
    json_t *entry =
        json_pack("{so so so so so si so so so sO}", "name", document_text(plan->name), "variant",
                  document_text(plan->variant), "workload", document_text(arm->workload.name),
                  "profiler", document_text(arm->profiler.name), "baseline",
                  document_text(baseline->profiler.name), "jdk", arm->jdk->major, "jdk_version",
                  document_text(arm->jdk->version), "jdk_home", document_text(arm->jdk->home), "gc",
                  document_take_text(gc), "parameters", arm->workload.parameters);
    describe_arms(entry, plan);
    return entry;
}

static json_t *describe_flags(const struct comparison_plan *plan)
{
    json_t *flags = json_object();
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct words added = {0}, asked = {0};
        arm_flags(&plan->arms[side], &added, &asked);
        put(flags, side_names[side],
            json_pack("{so so}", "added_by_tare", document_words(&added), "asked_for",
                      document_words(&asked)));
        words_release(&added);
        words_release(&asked);
    }
    return flags;
}

static void add_setting(json_t *entry, const struct comparison_plan *plan)
{
    const struct arm *arm = &plan->arms[SIDE_PROFILED];
    put(entry, "cores", json_integer(arm->cores));
    put(entry, "scope", json_string(plan->times_whole_process ? "process" : "steady"));
    put(entry, "operation", document_text(arm->workload.operation));
    put(entry, "precision", json_real(plan->precision));
    if (arm->workload.command.count)
        put(entry, "command", document_words(&arm->workload.command));
    put(entry, "jvm_flags", document_take_text(words_quote(&arm->flags)));
    if (arm->workload.load.count)
        put(entry, "load", document_take_text(words_quote(&arm->workload.load)));
    const struct named_text texts[] = {{"ranking", plan->ranking},
                                       {"curve", plan->curve},
                                       {"allocator", arm->allocator},
                                       {"interval", arm->profiler.interval}};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].text)
            put(entry, texts[i].name, document_text(texts[i].text));
}

static void add_method(json_t *entry, const struct outcome *outcome,
                       const struct comparison_plan *plan)
{
    const struct method *method = &outcome->method;
    enum metric metric = overhead_costing(&outcome->rounds, plan).metric;
    put(entry, "schedule", json_string(schedule_names[method->schedule]));
    put(entry, "schedule_reason",
        document_text(method->schedule_reason ? method->schedule_reason : plan->schedule_reason));
    put(entry, "metric", json_string(metric_names[metric]));
    /* The history never takes a step between two of these for a regression. */
    bool is_plain =
        plan->judged_reading || (!plan->arms->workload.threads && metric == METRIC_TIME);
    put(entry, "method",
        document_take_text(text_format("%s%s%s", method->trades ? "trading" : "fresh pairs",
                                       method->schedule == SCHEDULE_TURNS ? " in turns" : "",
                                       is_plain ? "" : ", net of JIT and other work")));
    struct interval running = overhead_of_running(outcome, plan),
                    forecast = next_step_forecast(outcome, plan);
    if (!isnan(running.low) && !outcome->failure.reason)
        put(entry, "running_cost", interval_json(running));
    if (!isnan(forecast.low) && !plan->exact_pairs)
        put(entry, "forecast_seconds", interval_json(forecast));
}

static json_t *describe_log_ratios(const struct rounds *rounds, const struct comparison_plan *plan)
{
    json_t *list = json_array();
    struct column log_ratios = overhead_log_ratios(rounds, plan);
    for (size_t i = 0; i < log_ratios.count; i++)
        json_array_append_new(list, document_number(log_ratios.values[i]));
    free(log_ratios.values);
    return list;
}

static void add_answer(json_t *entry, const struct outcome *outcome,
                       const struct comparison_plan *plan)
{
    const struct assessment *assessment = &outcome->assessment;
    bool invalid = outcome->failure.reason != NULL;
    put(entry, "pairs", json_integer((json_int_t)outcome->rounds.count));
    put(entry, "seconds", json_real(outcome->seconds));
    put(entry, "overhead", interval_json(invalid ? NO_INTERVAL : assessment->overhead));
    put(entry, "log_ratios", describe_log_ratios(&outcome->rounds, plan));
    put(entry, "verdict", json_string(invalid ? "invalid" : verdict_names[assessment->verdict]));
    if (plan->budget_count) {
        put(entry, "budget",
            json_string(describe_budget_verdict(invalid ? BUDGET_UNDECIDED : assessment->budget)));
        const struct budget *of_overhead = plan_find_budget(plan, plan->judged_reading);
        if (of_overhead)
            put(entry, "budget_limit", json_real(of_overhead->limit));
        put(entry, "budgets", describe_budgets(outcome, plan));
        put(entry, "strict", json_boolean(plan->strict));
        put(entry, "allow_undecided", json_boolean(plan->allow_undecided));
    }
    put(entry, "stopped_by",
        document_text(invalid                ? "failure"
                      : outcome->interrupted ? "interrupt"
                                             : stop_names[assessment->stop]));
    if (invalid)
        put(entry, "failure", codec_write(&failure_shape, &outcome->failure));
    struct words warnings = warnings_about(outcome, plan, os_sees_threads);
    put(entry, "warnings", document_words(&warnings));
    words_release(&warnings);
}

static void add_steady_figures(json_t *entry, const struct rounds *rounds,
                               const struct comparison_plan *plan)
{
    put(entry, "window_seconds",
        document_number(column_mean(COLUMN(rounds, sides[SIDE_PROFILED].window_seconds))));
    put(entry, "warmup_seconds", document_number(column_mean(COLUMN(rounds, warmup_seconds))));
    put(entry, "added_cpu_cores",
        describe_interval(column_interval(COLUMN(rounds, added_cpu_cores)), rounds->count));
    struct doubts doubts = overhead_doubts(rounds, plan);
    bool has_times = !isnan(overhead_foreign_share(rounds));
    if (plan->schedule == SCHEDULE_DUET)
        put(entry, "swap",
            json_pack(
                "{so sb so so}", "per_window", document_number(column_mean(COLUMN(rounds, swaps))),
                "levelled",
                has_times && plan->metric == METRIC_TIME && plan->arms->workload.threads,
                "cpu_imbalance",
                describe_interval(column_interval(COLUMN(rounds, cpu_imbalance)), rounds->count),
                "suspected_bias",
                document_number(has_times ? 0 - doubts.jit - doubts.sleep : NAN)));
}

static void add_latency(json_t *entry, const struct outcome *outcome,
                        const struct comparison_plan *plan)
{
    json_t *statistics = json_object();
    for (int i = 0; i < LATENCY_STATISTICS; i++) {
        const char *name = latency_statistics[i].name, *reading = latency_statistics[i].reading;
        struct assessment one =
            answer_about(reading, &outcome->rounds, plan, outcome->assessment.stop == STOP_TIME);
        json_t *statistic = describe_reading(&outcome->rounds, reading);
        put(statistic, "change", interval_json(one.overhead));
        put(statistic, "verdict", json_string(verdict_names[one.verdict]));
        if (one.budget != BUDGET_NONE) {
            put(statistic, "budget", json_string(describe_budget_verdict(one.budget)));
            put(statistic, "budget_limit", json_real(plan_find_budget(plan, reading)->limit));
        }
        put(statistics, name, statistic);
        if (strcmp(reading, plan->judged_reading) == 0)
            put(entry, "latency_statistic", json_string(name));
    }
    if (!outcome->failure.reason)
        json_object_set(entry, "latency", statistics);
    json_decref(statistics);
}

/* A rate that tare found sets a comparison apart, as one that was given does. */
static void add_found_rate(json_t *entry, const struct rounds *rounds)
{
    double rate = rounds_reading_mean(rounds, SIDE_BASELINE, "load_asked_per_second");
    const char *load = document_get_text(entry, "load");
    if (rate > 0 && !strstr(load, " --rate"))
        put(entry, "load", document_take_text(text_format("%s --rate %.0f", load, rate)));
}

json_t *describe_outcome(const struct outcome *outcome, const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds, *aside = &outcome->set_aside;
    const struct profiler *profiler = &plan->arms[SIDE_PROFILED].profiler;
    json_t *entry = describe_identity(plan);
    add_setting(entry, plan);
    add_found_rate(entry, rounds);
    add_method(entry, outcome, plan);
    add_answer(entry, outcome, plan);
    describe_jvms(entry, rounds, plan);
    if (!plan->times_whole_process)
        add_steady_figures(entry, rounds, plan);
    else
        put(entry, "fixed_cost_seconds",
            outcome->fixed_cost_failure.reason
                ? describe_unavailable(outcome->fixed_cost_failure.reason)
                : describe_interval(answer_fixed_cost(outcome), outcome->fixed_cost_count));
    describe_all_readings(entry, rounds, plan);
    if (plan->metric == METRIC_LATENCY)
        add_latency(entry, outcome, plan);
    if (profiler->profile_count == 1 && strcmp(profiler->profiles->type, "threads") == 0)
        put(entry, "cost_per_capture_seconds", curves_cost_of_each(entry));
    put(entry, "accuracy", accuracy_summarise(rounds, plan));
    describe_metric(entry, outcome, plan);
    put(entry, "flags", describe_flags(plan));
    put(entry, "pair_records", codec_write_list(&round_shape, rounds->items, rounds->count));
    if (aside->count)
        put(entry, "set_aside_pair_records",
            codec_write_list(&round_shape, aside->items, aside->count));
    return entry;
}
