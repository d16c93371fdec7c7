#include "measure/pair.h"

#include <math.h>

#include "base/document.h"
#include "base/units.h"
#include "measure/driver.h"
#include "measure/latency.h"
#include "measure/warmup.h"
#include "measure/window.h"

struct pair {
    struct trial *trial;
    enum program program;
    const char *folder;
    struct launch launches[SIDE_COUNT];
    json_t *records[SIDE_COUNT];
    struct warmup warmup; /* the longer of two in a sequence, and settled only if both were */
    struct window window;
};

static bool time_later_halves(struct pair *pair, struct stage *stage, struct error *err)
{
    bool ok = window_time_whole(stage, "timing", err);
    for (int i = 0; ok && i < stage->count; i++) {
        ok = printed_take_later_half(stage->launches[i], err);
        pair->warmup.seconds =
            fmax(pair->warmup.seconds, stage->launches[i]->opened.steps.timed_seconds);
    }
    return ok;
}

static bool time_stage(struct pair *pair, struct stage *stage, struct error *err)
{
    if (plan_times_whole_process(pair->trial->plan))
        return window_time_whole(stage, pair->program == PROGRAM_EMPTY ? "empty program" : "timing",
                                 err);
    if (pair->program == PROGRAM_TO_EXIT)
        return time_later_halves(pair, stage, err);
    struct warmup warmup;
    if (!warm_up(stage, pair->warmup.operations, &warmup, err))
        return false;
    pair->warmup = (struct warmup){fmax(pair->warmup.seconds, warmup.seconds),
                                   pair->warmup.settled && warmup.settled, warmup.operations};
    return window_time_steady(stage, &pair->window, err);
}

static bool run_together(struct pair *pair, const enum side *sides, int count, struct error *err)
{
    struct launch *launches[SIDE_COUNT];
    for (int i = 0; i < count; i++) {
        launches[i] = &pair->launches[sides[i]];
        if (!launch_create(launches[i], pair->trial, sides[i], pair->program, pair->folder, err))
            return false;
        if (!launches[i]->driver)
            window_open_whole(launches[i]);
    }
    struct stage stage;
    bool ok =
        stage_open(&stage, pair->trial, launches, count, err) && time_stage(pair, &stage, err);
    stage_close(&stage);
    /* Evidence is read at once, before the other side can write to the same file. */
    for (int i = 0; ok && pair->program != PROGRAM_EMPTY && i < count; i++) {
        pair->records[sides[i]] = launch_record(launches[i], err);
        ok = pair->records[sides[i]] != NULL;
    }
    return ok;
}

static bool run_pair(struct pair *pair, enum side first, json_t **failure)
{
    struct error err;
    enum side order[] = {first, first == SIDE_BASELINE ? SIDE_PROFILED : SIDE_BASELINE};
    pair->warmup.settled = true;
    if (pair->trial->plan->schedule == SCHEDULE_DUET
            ? run_together(pair, order, 2, &err)
            : run_together(pair, &order[0], 1, &err) && run_together(pair, &order[1], 1, &err))
        return true;
    *failure = NULL;
    for (int side = 0; side < SIDE_COUNT && !os_interrupted(); side++)
        if (pair->launches[side].failed && !*failure)
            *failure = launch_describe_failure(&pair->launches[side], err.message);
    if (!*failure && !os_interrupted())
        *failure = json_pack("{so}", "reason", document_text(err.message));
    return false;
}

static void release_pair(struct pair *pair)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        launch_release(&pair->launches[side]);
        json_decref(pair->records[side]);
    }
}

static double reading_of(const struct pair *pair, enum side side, const char *name)
{
    return document_get_number(json_object_get(pair->records[side], "readings"), name);
}

static double cost_of(const struct pair *pair, enum side side)
{
    const struct launch *launch = &pair->launches[side];
    if (plan_judges_latency(launch->plan))
        return reading_of(pair, side, latency_statistics[latency_headline(launch->plan)].reading);
    return window_cost(pair->trial->plan, launch->opened, launch->closed);
}

/* The standard error that the noise inside this window alone would give its log ratio. */
static double window_error(const struct window *window)
{
    double ratios[WINDOW_BLOCKS];
    for (int block = 0; block < WINDOW_BLOCKS; block++)
        ratios[block] =
            window->log_costs[SIDE_PROFILED][block] - window->log_costs[SIDE_BASELINE][block];
    return deviation_of(ratios, WINDOW_BLOCKS) / sqrt(WINDOW_BLOCKS);
}

static void add_steady_fields(const struct pair *pair, json_t *record)
{
    json_object_set_new(record, "warmup_seconds", json_real(pair->warmup.seconds));
    if (pair->program == PROGRAM_TO_EXIT) {
        json_object_set_new(record, "ran_to_exit", json_true());
        return;
    }
    json_object_set_new(record, "settled", json_boolean(pair->warmup.settled));
    json_object_set_new(record, "window_error", document_number(window_error(&pair->window)));
    double added_cpu = reading_of(pair, SIDE_PROFILED, "cpu_seconds_per_operation") -
                       reading_of(pair, SIDE_BASELINE, "cpu_seconds_per_operation");
    json_object_set_new(
        record, "added_cpu_cores",
        document_number(added_cpu * reading_of(pair, SIDE_BASELINE, "operations_per_second")));
    if (pair->trial->plan->schedule != SCHEDULE_DUET)
        return;
    json_object_set_new(record, "swaps", json_integer(pair->window.swaps));
    json_object_set_new(record, "idle_share", document_number(pair->window.idle_share));
    json_object_set_new(record, "gap_share", document_number(pair->window.gap_share));
    json_object_set_new(record, "cpu_imbalance",
                        document_number(log(reading_of(pair, SIDE_BASELINE, "utilisation") /
                                            reading_of(pair, SIDE_PROFILED, "utilisation"))));
}

json_t *pair_measure(struct trial *trial, enum side first, const char *folder, json_t **failure)
{
    struct pair pair = {.trial = trial,
                        .program = trial->exits_early ? PROGRAM_TO_EXIT : PROGRAM_WORKLOAD,
                        .folder = folder};
    json_t *record = NULL;
    if (run_pair(&pair, first, failure)) {
        double log_ratio = log(cost_of(&pair, SIDE_PROFILED) / cost_of(&pair, SIDE_BASELINE));
        record = json_pack("{so ss}", "log_ratio", document_number(log_ratio), "first",
                           side_names[first]);
        if (!plan_times_whole_process(trial->plan))
            add_steady_fields(&pair, record);
        for (int side = 0; side < SIDE_COUNT; side++)
            json_object_set(record, side_names[side], pair.records[side]);
    }
    bool ran_out = trial->plan->workload.iterations && (pair.launches[SIDE_BASELINE].exited_early ||
                                                        pair.launches[SIDE_PROFILED].exited_early);
    release_pair(&pair);
    if (!ran_out || os_interrupted())
        return record;
    trial->exits_early = true;
    json_decref(*failure);
    *failure = NULL;
    return pair_measure(trial, first, folder, failure);
}

json_t *pair_measure_fixed_cost(struct trial *trial, enum side first, const char *folder,
                                json_t **failure)
{
    struct pair pair = {.trial = trial, .program = PROGRAM_EMPTY, .folder = folder};
    json_t *record = NULL;
    if (run_pair(&pair, first, failure))
        record = json_pack("{sf}", "seconds",
                           cost_of(&pair, SIDE_PROFILED) - cost_of(&pair, SIDE_BASELINE));
    release_pair(&pair);
    return record;
}
