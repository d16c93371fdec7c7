/* The whole procedure, from launch to verdict, on made-up JVMs whose true cost is known. */
#include "../unit/unit.h"

#include <stdio.h>

#include "base/memory.h"
#include "schedule/procedure.h"
#include "schedule/warmup.h"
#include "schedule/window.h"
#include "world.h"

#define RUNS 500
#define TRUTH 0.02

static const struct arm plain = {
    .workload = {.threads = 1,
                 .shortest_warmup_seconds = 0.5,
                 .longest_warmup_seconds = 40,
                 .window_seconds = 1},
    .cores = 1,
};

static const struct setting {
    const char *name;
    enum schedule_kind schedule;
    struct world world;
} settings[] = {
    {"a small loop", SCHEDULE_DUET, {0, random_normal, 0.001, 0.002, 0.03, 0.5}},
    {"launches that differ", SCHEDULE_DUET, {0, random_normal, 0.005, 0.003, 0.03, 0.5}},
    {"skewed launches", SCHEDULE_DUET, {0, skewed_noise, 0.005, 0.003, 0.03, 0.5}},
    {"heavy tails", SCHEDULE_DUET, {0, heavy_tailed_noise, 0.008, 0.003, 0.03, 0.5}},
    {"launches far apart", SCHEDULE_DUET, {0, heavy_tailed_noise, 0.04, 0.002, 0.03, 0.5}},
    {"a long warm-up", SCHEDULE_DUET, {0, random_normal, 0.012, 0.01, 0.03, 10}},
    {"a sequence on a drifting machine",
     SCHEDULE_SEQUENTIAL,
     {0, random_normal, 0.005, 0.003, 0.03, 0.5}},
};

static void measure(void *context, struct round_order *order, size_t count,
                    struct round_answer *answer)
{
    *answer = round_measure(order);
}

static void ignore_progress(void *context, const struct procedure_progress *progress)
{
}

static bool keep_outcome(void *kept, const struct outcome *outcome, struct error *err)
{
    assert_null(outcome->failure.reason);
    *(struct outcome *)kept = *outcome;
    return true;
}

/* Only its figures may be used. */
static struct outcome simulate(const struct setting *setting, uint64_t seed)
{
    struct arm arms[SIDE_COUNT] = {plain, plain};
    arms[SIDE_PROFILED].profiler.adds_something = true;
    struct comparison_plan plan = {.arms = arms,
                                   .arm_count = SIDE_COUNT,
                                   .precision = 0.005,
                                   .max_seconds = 120,
                                   .timeout_seconds = 20,
                                   .warmup_seconds = NAN,
                                   .window_seconds = NAN,
                                   .schedule = setting->schedule,
                                   .lanes = 1};
    struct world world = setting->world;
    world.cost = log1p(TRUTH);
    world_begin(world, seed);
    struct outcome outcome;
    procedure_run(&plan, ~seed,
                  &(struct procedure_hooks){&outcome, measure, ignore_progress, keep_outcome},
                  &(struct error){0});
    return outcome;
}

static void the_interval_covers_the_truth(void **state)
{
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings);
         setting++) {
        double covered = 0, error = 0, width = 0, seconds = 0, restarts = 0;
        for (uint64_t run = 0; run < RUNS; run++) {
            struct outcome outcome = simulate(setting, run);
            struct interval found = outcome.assessment.overhead;
            covered += found.low <= TRUTH && TRUTH <= found.high;
            error += found.estimate - TRUTH;
            width += (found.high - found.low) / 2;
            seconds += outcome.seconds;
            restarts += outcome.set_aside.count > 0;
        }
        printf("# %s: %.1f%% covered, off by %+.3f, ±%.2f in %.0f s, %.0f%% started over\n",
               setting->name, 100 * covered / RUNS, 100 * error / RUNS, 100 * width / RUNS,
               seconds / RUNS, 100 * restarts / RUNS);
        assert_true(covered / RUNS >= 0.93);
    }
}

static void ignore_phase(void *context, const char *phase)
{
}

static void a_schedule_takes_more_than_two_launches(void **state)
{
    world_begin((struct world){0, random_normal, 0, 0, 0.2, 0.1}, 1);
    struct comparison_plan plan = {.timeout_seconds = 20, .schedule = SCHEDULE_DUET};
    struct round_order order = {&plan, .timing = {2, 2, 10}, .tick = ignore_phase};
    struct launch_record records[WORLD_SETS] = {0};
    struct member members[WORLD_SETS];
    for (int i = 0; i < WORLD_SETS; i++)
        members[i] = (struct member){launch_create(&(struct launch_order){.arm = &plain}), &plain,
                                     &records[i]};
    struct group group;
    struct error err;
    assert_true(group_open(&group, &order, members, WORLD_SETS, &err) &&
                warm_up(&group, 0, &(struct warmup){0}, &err) &&
                windows_time(&group, &(struct core_use){0}, &err));
    /* The cores differ by a fifth, and each launch has had each of them. */
    FOR_EACH_MEMBER(member, &group)
    {
        assert_near(mark_operations(member->opened, member->closed) /
                        mark_operations(members->opened, members->closed),
                    1, 0.01);
        launch_destroy(member->launch);
        codec_release(&launch_record_shape, member->record);
    }
    group_close(&group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_covers_the_truth),
        cmocka_unit_test(a_schedule_takes_more_than_two_launches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
