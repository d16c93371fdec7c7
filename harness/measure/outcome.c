#include "measure/outcome.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "measure/accuracy.h"
#include "measure/curves.h"
#include "measure/evidence.h"
#include "measure/latency.h"
#include "measure/pairs.h"
#include "measure/summary.h"
#include "measure/warnings.h"

static const char *const verdict_names[] = {
    [VERDICT_INCONCLUSIVE] = "inconclusive",
    [VERDICT_NEGLIGIBLE] = "negligible",
    [VERDICT_SLOWER] = "slower",
    [VERDICT_FASTER] = "faster",
};
static const char *const budget_names[] = {
    [BUDGET_UNDECIDED] = "undecided", [BUDGET_WITHIN] = "within", [BUDGET_OVER] = "over"};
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

static json_t *describe_field(const json_t *pairs, const char *field)
{
    return json_array_size(pairs) < FEWEST_PAIRS
               ? summary_unavailable("an interval needs two pairs")
               : interval_json(pairs_interval(pairs, field));
}

static json_t *launch_field(const json_t *pair, enum side side, const char *field)
{
    return json_object_get(json_object_get(pair, side_names[side]), field);
}

static json_t *total_counts(const json_t *pairs, enum side side, const char *field)
{
    json_t *totals = json_object();
    for (size_t i = 0; i < json_array_size(pairs); i++)
        document_add_counts(totals, launch_field(json_array_get(pairs, i), side, field));
    return totals;
}

static json_t *describe_evidence(const json_t *pairs, const struct comparison_plan *plan,
                                 enum side side)
{
    if (!json_array_size(pairs))
        return json_pack("{sn ss}", "samples", "note", "no pair was completed");
    json_t *counts = total_counts(pairs, side, "evidence");
    json_t *evidence = evidence_summarise(&plan->profilers[side], counts);
    json_decref(counts);
    const json_t *first = json_array_get(pairs, 0);
    json_object_set(evidence, "sampler", launch_field(first, side, "sampler"));
    if (launch_field(first, side, "lost_samples"))
        put(evidence, "lost_samples", total_counts(pairs, side, "lost_samples"));
    return evidence;
}

static json_t *describe_flags(const struct comparison_plan *plan)
{
    json_t *flags = json_object();
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct words added = {0}, users = {0};
        plan_side_flags(plan, side, &added, &users);
        put(flags, side_names[side],
            json_pack("{so so}", "added_by_tare", document_words(&added), "asked_for",
                      document_words(&users)));
        words_release(&added);
        words_release(&users);
    }
    return flags;
}

json_t *outcome_identity(const struct comparison_plan *plan)
{
    return json_pack(
        "{so so so so so si so so so sO}", "name", document_text(plan->name), "variant",
        document_text(plan->variant), "workload", document_text(plan->workload.name), "profiler",
        document_text(plan->profilers[SIDE_PROFILED].name), "baseline",
        document_text(plan->profilers[SIDE_BASELINE].name), "jdk", plan->jdk->major, "jdk_version",
        document_text(plan->jdk->version), "jdk_home", document_text(plan->jdk->home), "gc",
        document_text(plan->gc), "parameters", plan->workload.parameters);
}

static void add_method(json_t *entry, const struct comparison_plan *plan)
{
    bool whole = plan_times_whole_process(plan);
    put(entry, "cores", json_integer(plan->cores));
    put(entry, "schedule", json_string(plan->schedule == SCHEDULE_DUET ? "duet" : "sequential"));
    put(entry, "schedule_reason", document_text(plan->schedule_reason));
    put(entry, "metric",
        json_string(plan_judges_latency(plan) ? "latency"
                    : plan_judges_cpu(plan)   ? "cpu"
                                              : "time"));
    put(entry, "scope", json_string(whole ? "process" : "steady"));
    put(entry, "operation", document_text(plan->workload.operation));
    put(entry, "precision", json_real(plan->rule.precision));
    if (plan->workload.command.count)
        put(entry, "command", document_words(&plan->workload.command));
    put(entry, "jvm_flags", document_take_text(words_quote(&plan->jvm_flags)));
    if (plan->workload.load.count)
        put(entry, "load", document_take_text(words_quote(&plan->workload.load)));
    if (plan->ranking)
        put(entry, "ranking", document_text(plan->ranking));
}

static json_t *describe_log_ratios(const json_t *pairs, const struct comparison_plan *plan)
{
    json_t *list = json_array();
    double *log_ratios = pairs_log_ratios(pairs, plan);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        json_array_append_new(list, document_number(log_ratios[i]));
    free(log_ratios);
    return list;
}

static void add_answer(json_t *entry, const struct outcome *outcome,
                       const struct comparison_plan *plan)
{
    const struct assessment *assessment = &outcome->assessment;
    bool invalid = outcome->failure != NULL;
    put(entry, "pairs", json_integer((json_int_t)json_array_size(outcome->pairs)));
    put(entry, "seconds", json_real(outcome->seconds));
    put(entry, "overhead",
        interval_json(invalid ? (struct interval){NAN, NAN, NAN} : assessment->overhead));
    put(entry, "log_ratios", describe_log_ratios(outcome->pairs, plan));
    put(entry, "evidence", describe_evidence(outcome->pairs, plan, SIDE_PROFILED));
    put(entry, "verdict", json_string(invalid ? "invalid" : verdict_names[assessment->verdict]));
    if (!isnan(plan->rule.budget)) {
        put(entry, "budget",
            json_string(budget_names[invalid ? BUDGET_UNDECIDED : assessment->budget]));
        put(entry, "budget_limit", json_real(plan->rule.budget));
        put(entry, "strict", json_boolean(plan->strict));
        put(entry, "allow_undecided", json_boolean(plan->allow_undecided));
    }
    put(entry, "stopped_by",
        document_text(invalid                ? "failure"
                      : outcome->interrupted ? "interrupt"
                                             : stop_names[assessment->stop]));
    if (invalid)
        json_object_set(entry, "failure", outcome->failure);
}

static void add_steady_figures(json_t *entry, const json_t *pairs,
                               const struct comparison_plan *plan)
{
    double window_seconds = 0;
    for (size_t i = 0; i < json_array_size(pairs); i++)
        window_seconds += json_number_value(
            launch_field(json_array_get(pairs, i), SIDE_PROFILED, "window_seconds"));
    put(entry, "window_seconds", document_number(window_seconds / (double)json_array_size(pairs)));
    put(entry, "warmup_seconds", document_number(pairs_mean(pairs, "warmup_seconds")));
    put(entry, "added_cpu_cores", describe_field(pairs, "added_cpu_cores"));
    if (plan->schedule == SCHEDULE_DUET)
        put(entry, "swap",
            json_pack("{so sb so so}", "per_window", document_number(pairs_mean(pairs, "swaps")),
                      "levelled", pairs_are_levelled(pairs, plan), "cpu_imbalance",
                      describe_field(pairs, "cpu_imbalance"), "suspected_bias",
                      document_number(pairs_swap_bias(pairs, plan))));
}

static json_t *describe_latency(const struct outcome *outcome, const struct comparison_plan *plan)
{
    json_t *statistics = json_object();
    for (int i = 0; i < LATENCY_STATISTICS; i++) {
        struct assessment one =
            latency_assess_one(outcome->pairs, plan, i, outcome->assessment.stop == STOP_TIME);
        json_t *statistic = summary_of_reading(outcome->pairs, latency_statistics[i].reading);
        put(statistic, "change", interval_json(one.overhead));
        put(statistic, "verdict", json_string(verdict_names[one.verdict]));
        if (one.budget != BUDGET_NONE) {
            put(statistic, "budget", json_string(budget_names[one.budget]));
            put(statistic, "budget_limit", json_real(plan->latency_budgets[i]));
        }
        put(statistics, latency_statistics[i].name, statistic);
    }
    return statistics;
}

static json_t *describe_achieved(const json_t *pairs, const struct comparison_plan *plan)
{
    json_t *achieved = json_object(), *asked;
    const char *name;
    json_object_foreach (plan->workload.asked, name, asked) {
        json_t *reading = summary_of_reading(pairs, name);
        json_object_del(reading, "difference");
        json_object_set(reading, "asked", json_is_number(asked) ? asked : json_null());
        put(achieved, name, reading);
    }
    return achieved;
}

static void add_sampling(json_t *entry, const json_t *pairs, const struct comparison_plan *plan)
{
    const struct profiler_plan *profiler = &plan->profilers[SIDE_PROFILED];
    if (profiler->interval)
        put(entry, "interval", document_text(profiler->interval));
    if (plan->curve)
        put(entry, "curve", document_text(plan->curve));
    if (profiler->profile_count == 1 && profiler->profiles[0].kind == PROFILE_THREADS)
        put(entry, "cost_per_capture_seconds", curves_cost_of_each(entry));
    put(entry, "accuracy", accuracy_summarise(pairs, plan, SIDE_PROFILED));
}

json_t *outcome_describe(const struct outcome *outcome, const struct comparison_plan *plan)
{
    const json_t *pairs = outcome->pairs;
    json_t *entry = outcome_identity(plan);
    add_method(entry, plan);
    json_object_set(entry, "placement", json_array_get(outcome->seatings, 0));
    if (plan->lanes > 1)
        json_object_set(entry, "side_by_side", outcome->seatings);
    if (plan->allocator)
        put(entry, "allocator", document_text(plan->allocator));
    add_answer(entry, outcome, plan);
    put(entry, "warnings", warnings_about(outcome, plan));
    if (!plan_times_whole_process(plan))
        add_steady_figures(entry, pairs, plan);
    else if (outcome->fixed_cost_failure)
        put(entry, "fixed_cost_seconds",
            summary_unavailable(document_get_text(outcome->fixed_cost_failure, "reason")));
    else
        put(entry, "fixed_cost_seconds", describe_field(outcome->fixed_costs, "seconds"));
    if (plan->profilers[SIDE_BASELINE].adds_something)
        put(entry, "baseline_evidence", describe_evidence(pairs, plan, SIDE_BASELINE));
    put(entry, "readings", summary_of_readings(pairs));
    put(entry, "achieved", describe_achieved(pairs, plan));
    if (plan_judges_latency(plan)) {
        put(entry, "latency_statistic",
            json_string(latency_statistics[latency_headline(plan)].name));
        if (!outcome->failure)
            put(entry, "latency", describe_latency(outcome, plan));
    }
    add_sampling(entry, pairs, plan);
    json_object_set(entry, "counters",
                    launch_field(json_array_get(pairs, 0), SIDE_PROFILED, "counters"));
    put(entry, "gc_causes",
        json_pack("{so so}", side_names[SIDE_BASELINE],
                  total_counts(pairs, SIDE_BASELINE, "gc_causes"), side_names[SIDE_PROFILED],
                  total_counts(pairs, SIDE_PROFILED, "gc_causes")));
    put(entry, "flags", describe_flags(plan));
    put(entry, "pair_records", json_copy(outcome->pairs));
    if (json_array_size(outcome->set_aside))
        put(entry, "set_aside_pair_records", json_copy(outcome->set_aside));
    return entry;
}
