/* The whole procedure, from launch to verdict, on made-up JVMs whose true cost is known. */
#include "../unit/unit.h"

#include <stdio.h>

#include "base/memory.h"
#include "estimate/overhead.h"
#include "schedule/procedure.h"
#include "schedule/warmup.h"
#include "schedule/window.h"
#include "world.h"

#define RUNS 500
#define COST 0.02

static const struct arm plain = {
    .workload = {.threads = 1,
                 .shortest_warmup_seconds = 0.5,
                 .longest_warmup_seconds = 40,
                 .window_seconds = 1},
    .cores = 1,
};

/* clang-format off */
static const struct setting {
    const char *name;
    enum schedule_kind schedule;
    struct world world;
    bool trades;
} settings[] = {
    {"a small loop", SCHEDULE_DUET, {0, random_normal, 0.001, 0.002, 0.03, 0.5}},
    {"launches that differ", SCHEDULE_DUET, {0, random_normal, 0.005, 0.003, 0.03, 0.5}},
    {"skewed launches", SCHEDULE_DUET, {0, skewed_noise, 0.005, 0.003, 0.03, 0.5}},
    {"heavy tails", SCHEDULE_DUET, {0, heavy_tailed_noise, 0.008, 0.003, 0.03, 0.5}},
    {"launches far apart", SCHEDULE_DUET, {0, heavy_tailed_noise, 0.04, 0.002, 0.03, 0.5}},
    {"noisy windows", SCHEDULE_DUET, {0, random_normal, 0.002, 0.015, 0.03, 0.5}},
    {"a long warm-up", SCHEDULE_DUET, {0, random_normal, 0.012, 0.01, 0.03, 10}},
    {"a sequence", SCHEDULE_SEQUENTIAL, {0, random_normal, 0.005, 0.003, 0.03, 0.5}},
    {"turns", SCHEDULE_TURNS, {0, random_normal, 0.005, 0.003, 0.03, 0.5}},
    {"blocking beside a neighbour", SCHEDULE_DUET,
     {0, random_normal, 0.005, 0.003, 0.03, 0.5, .blocked_share = 0.03, .has_neighbour = true}},
    {"a stop every 5 s that nobody declared", SCHEDULE_DUET,
     {0, random_normal, 0.002, 0.003, 0.03, 0.5, .blocked_share = 0.02, .burst_period_seconds = 5}},
    {"trading", SCHEDULE_DUET, {0, random_normal, 0.015, 0.01, 0.03, 10, 0.0005}, true},
    {"trading launches that wander", SCHEDULE_DUET,
     {0, heavy_tailed_noise, 0.015, 0.01, 0.03, 10, 0.003}, true},
    {"trading a cost of being loaded", SCHEDULE_DUET,
     {0, random_normal, 0.015, 0.01, 0.03, 10, 0.001, .loaded_cost = 0.0198}, true},
};
/* clang-format on */

struct ending {
    const struct comparison_plan *plan;
    struct interval overhead, running;
    double seconds;
};

static void measure(void *context, struct round_order *order, size_t count,
                    struct round_answer *answer)
{
    *answer = round_measure(order);
}

static void ignore_progress(void *context, const struct procedure_progress *progress)
{
}

static bool keep_ending(void *context, const struct outcome *outcome, struct error *err)
{
    struct ending *ending = context;
    assert_null(outcome->failure.reason);
    if (procedure_is_over(outcome))
        *ending = (struct ending){NULL, outcome->assessment.overhead,
                                  overhead_of_running(outcome, ending->plan), outcome->seconds};
    return true;
}

static struct ending simulate(const struct setting *setting, uint64_t seed)
{
    struct arm arms[SIDE_COUNT] = {plain, plain};
    arms[SIDE_PROFILED].profiler = (struct profiler){.adds_something = true,
                                                     .is_unknown = setting->world.blocked_share > 0,
                                                     .switching.loads_late = true};
    for (int side = 0; setting->world.warmup_seconds > 1 && side < SIDE_COUNT; side++)
        arms[side].workload.shortest_warmup_seconds = 4;
    struct comparison_plan plan = {.arms = arms,
                                   .arm_count = SIDE_COUNT,
                                   .precision = 0.005,
                                   .max_seconds = 120,
                                   .timeout_seconds = 20,
                                   .warmup_seconds = NAN,
                                   .window_seconds = NAN,
                                   .schedule = setting->schedule,
                                   .trade = setting->trades ? TRADE_AUTO : TRADE_OFF,
                                   .lanes = 1};
    struct world world = setting->world;
    world.cost = log1p(COST);
    world_begin(world, seed);
    struct ending ending = {&plan};
    procedure_run(&plan, ~seed,
                  &(struct procedure_hooks){&ending, measure, ignore_progress, keep_ending},
                  &(struct error){0});
    return ending;
}

static bool holds(struct interval interval, double truth)
{
    return interval.low <= truth && truth <= interval.high;
}

/* Gives the share of runs that it covered. */
static double try_setting(const struct setting *setting)
{
    double truth = (1 + COST) / (1 - setting->world.blocked_share) - 1;
    double covered = 0, running_covered = 0, error = 0, width = 0, seconds = 0;
    for (uint64_t run = 0; run < RUNS; run++) {
        struct ending ending = simulate(setting, run);
        covered += holds(ending.overhead, truth);
        running_covered += holds(ending.running, (1 + COST) / exp(setting->world.loaded_cost) - 1);
        error += ending.overhead.estimate - truth;
        width += interval_half_width(ending.overhead);
        seconds += ending.seconds;
    }
    printf("# %s: %.1f%% covered, off by %+.3f, ±%.2f in %.0f s\n", setting->name,
           100 * covered / RUNS, 100 * error / RUNS, 100 * width / RUNS, seconds / RUNS);
    if (setting->trades)
        printf("#   its running cost: %.1f%% covered\n", 100 * running_covered / RUNS);
    /* Two and a half standard errors under 95%, for so many runs. */
    assert_true(covered / RUNS >= 0.925 && (!setting->trades || running_covered / RUNS >= 0.925));
    assert_near(error / RUNS, 0, 0.002);
    return covered / RUNS;
}

static void the_interval_covers_the_truth(void **state)
{
    double covered = 0, count = 0;
    for (size_t i = 0; i < COUNT_OF(settings); i++, count++)
        covered += try_setting(&settings[i]);
    printf("# in all: %.1f%% covered\n", 100 * covered / count);
    assert_true(covered / count >= 0.95);
}

static void ignore_phase(void *context, const char *phase)
{
}

static void a_schedule_takes_more_than_two_launches(void **state)
{
    world_begin((struct world){0, random_normal, 0, 0, 0.2, 0.1}, 1);
    struct comparison_plan plan = {.timeout_seconds = 20};
    struct round_order order = {&plan, .method = {SCHEDULE_DUET, .timing = {2, 2, 2}},
                                .tick = ignore_phase};
    struct launch_record records[WORLD_SETS] = {0};
    struct member members[WORLD_SETS];
    for (int i = 0; i < WORLD_SETS; i++)
        members[i] = (struct member){launch_create(&(struct launch_order){.arm = &plain}), &plain,
                                     &records[i]};
    struct group group;
    struct error err;
    assert_true(group_open(&group, &order, members, WORLD_SETS, false, &err) &&
                warm_up(&group, 0, &(struct warmup){0}, &err) &&
                windows_time(&group, 10, &(struct core_use){0}, &err));
    /* The cores differ by a fifth, and each launch has had each of them. */
    FOR_EACH_MEMBER (member, &group) {
        assert_near(mark_operations(member->opened, member->closed) /
                        mark_operations(members->opened, members->closed),
                    1, 0.01);
        launch_destroy(member->launch);
        codec_release(&launch_record_shape, member->record);
    }
    group_close(&group);
}

static void a_servers_lighter_load_is_no_change_of_pace(void **state)
{
    struct arm server = plain, arms[SIDE_COUNT];
    server.workload.load = (struct words){(char *[]){"load"}, 1};
    arms[SIDE_BASELINE] = arms[SIDE_PROFILED] = server;
    struct comparison_plan plan = {.arms = arms, .timeout_seconds = 20, .warmup_seconds = NAN};
    for (int window = 1; window <= 12; window++) {
        world_begin((struct world){0, random_normal, 0, 0.001, 0, 5}, (uint64_t)window);
        struct round_order order = {&plan,
                                    .method = {SCHEDULE_TURNS, .timing = {30, 30, 60, window}},
                                    .tick = ignore_phase};
        struct round_answer answer = round_measure(&order);
        assert_int_equal(answer.rounds.items->settled, MAYBE_YES);
        codec_release(&round_answer_shape, &answer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_covers_the_truth),
        cmocka_unit_test(a_servers_lighter_load_is_no_change_of_pace),
        cmocka_unit_test(a_schedule_takes_more_than_two_launches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
