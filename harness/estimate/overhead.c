#include "estimate/overhead.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "estimate/time_shares.h"
#include "estimate/trades.h"

/* Where a baseline keeps fewer cores than this busy, a profiler's work hides in its waits. */
#define WAITING_BASELINE_CORES 0.5
#define NOTABLE_ADDED_CORES 0.01
/* Of the time, in the later half of the windows, beyond twice the baseline's. */
#define KEPT_BUSY_JIT_SHARE 0.05

static struct column column_by(const struct rounds *rounds, const struct comparison_plan *plan,
                               struct costing costing)
{
    struct column ratios = COLUMN(rounds, log_ratio);
    for (size_t i = 0; i < ratios.count; i++) {
        const struct round *round = &rounds->items[i];
        ratios.values[i] = round_was_traded(round)
                               ? trades_estimate(round, 1, plan, costing).whole.mean
                               : costs_log_ratio(round, plan, costing);
    }
    return ratios;
}

static bool were_traded(const struct rounds *rounds)
{
    return rounds->count && round_was_traded(rounds->items);
}

static double late_jit_share(const struct round *round, enum side side)
{
    return time_shares_of_late_jit(&round->sides[side], TREATMENT_STEADY);
}

static bool keeps_jit_busy(const struct rounds *rounds)
{
    size_t busier = 0;
    for (const struct round *round = rounds->items; round < rounds->items + rounds->count;
         round++) {
        if (round->pilot.keeps_jit_busy)
            return true;
        busier += late_jit_share(round, SIDE_PROFILED) >
                  2 * late_jit_share(round, SIDE_BASELINE) + KEPT_BUSY_JIT_SHARE;
    }
    return busier && busier == rounds->count && !were_traded(rounds);
}

static bool baseline_waits(const struct rounds *rounds, const struct comparison_plan *plan)
{
    if (!rounds->count || plan->metric != METRIC_TIME || plan->judged_reading ||
        !plan->arms->workload.is_users)
        return false;
    /* On a busy machine it gets little CPU time too, but it does not sleep. */
    double asleep = time_shares_of(rounds->items, SIDE_BASELINE, TREATMENT_STEADY).asleep;
    return !(asleep < 1 - WAITING_BASELINE_CORES) &&
           rounds_reading_mean(rounds, SIDE_BASELINE, "utilisation") * plan->arms->cores <
               WAITING_BASELINE_CORES;
}

/* Time and CPU may each hide what the other shows, so the one that is clearly worse is judged. A
 * command is otherwise judged on its time, which is what it was run for, and a class on its CPU. */
static enum metric metric_of_waiting(const struct rounds *rounds,
                                     const struct comparison_plan *plan)
{
    struct interval time = column_interval(column_by(rounds, plan, (struct costing){METRIC_TIME}));
    struct interval cpu = column_interval(column_by(rounds, plan, (struct costing){METRIC_CPU}));
    if (!plan->arms->workload.command.count)
        return time.low > cpu.high ? METRIC_TIME : METRIC_CPU;
    double added_cores = expm1(cpu.estimate - time.estimate) * plan->arms->cores *
                         rounds_reading_mean(rounds, SIDE_BASELINE, "utilisation");
    return cpu.low > time.high && added_cores > NOTABLE_ADDED_CORES ? METRIC_CPU : METRIC_TIME;
}

struct costing overhead_costing(const struct rounds *rounds, const struct comparison_plan *plan)
{
    return (struct costing){baseline_waits(rounds, plan) ? metric_of_waiting(rounds, plan)
                                                         : plan->metric,
                            keeps_jit_busy(rounds)};
}

struct column overhead_log_ratios(const struct rounds *rounds, const struct comparison_plan *plan)
{
    return plan->judged_reading ? COLUMN(rounds, log_ratio)
                                : column_by(rounds, plan, overhead_costing(rounds, plan));
}

/* It grows from nothing as the mean gets clear of its scatter, so that it has no threshold. */
static double clear_part(struct column column)
{
    struct interval mean = column_interval(column);
    return mean.low > 0 ? fmin(mean.estimate, 2 * mean.low) : 0;
}

static struct doubts doubts_by(const struct rounds *rounds, const struct comparison_plan *plan,
                               struct costing costing)
{
    struct column jit = COLUMN(rounds, log_ratio), sleep = COLUMN(rounds, log_ratio);
    for (size_t i = 0; i < rounds->count; i++) {
        const struct round *round = &rounds->items[i];
        struct time_shares own = time_shares_of(round, SIDE_PROFILED, TREATMENT_STEADY);
        struct time_shares other = time_shares_of(round, SIDE_BASELINE, TREATMENT_STEADY);
        jit.values[i] = late_jit_share(round, SIDE_PROFILED) - late_jit_share(round, SIDE_BASELINE);
        /* Idle cores settle it, except while another program is there to fill them. That takes half
         * of a core while it is there. A sleep for each operation would not shrink on a quiet
         * machine. */
        double lost = fmax(0, own.lost + other.lost);
        sleep.values[i] = fmin(own.asleep - own.blocked - other.asleep + other.blocked,
                               (own.asleep - other.asleep) * lost);
    }
    struct doubts doubts = {clear_part(jit), clear_part(sleep)};
    bool is_time = costing.metric == METRIC_TIME, has_threads = plan->arms->workload.threads > 0;
    /* After a loading, the JIT is busy on the one side alone, and trading shows that it ends. */
    doubts.jit *= !costing.counts_jit && !were_traded(rounds) && (has_threads || !is_time);
    doubts.sleep *= is_time && has_threads;
    return doubts;
}

struct doubts overhead_doubts(const struct rounds *rounds, const struct comparison_plan *plan)
{
    return doubts_by(rounds, plan, overhead_costing(rounds, plan));
}

struct assessment overhead_assess(const struct rounds *rounds, const struct comparison_plan *plan,
                                  const struct stopping_rule *rule, bool out_of_time)
{
    struct costing costing = overhead_costing(rounds, plan);
    struct doubts doubts = doubts_by(rounds, plan, costing);
    double bias = -(doubts.jit + doubts.sleep);
    if (were_traded(rounds))
        return assess_estimate(trades_estimate(rounds->items, rounds->count, plan, costing).whole,
                               rounds->count, rule, bias, out_of_time);
    struct column ratios = column_by(rounds, plan, costing);
    struct assessment assessment = assess(ratios.values, ratios.count, rule, bias, out_of_time);
    free(ratios.values);
    return assessment;
}

struct interval overhead_of_running(const struct outcome *outcome,
                                    const struct comparison_plan *plan)
{
    const struct rounds *traded =
        were_traded(&outcome->rounds) ? &outcome->rounds : &outcome->set_aside;
    struct estimate running = trades_estimate(traded->items, traded->count, plan,
                                              overhead_costing(&outcome->rounds, plan))
                                  .running;
    return interval_as_fraction(interval_around(running, PLAIN_ALPHA));
}

double overhead_foreign_share(const struct rounds *rounds)
{
    double sum = 0;
    for (size_t i = 0; i < rounds->count; i++)
        for (int side = 0; side < SIDE_COUNT; side++)
            sum += time_shares_of(&rounds->items[i], side, TREATMENT_STEADY).lost;
    return sum / SIDE_COUNT / (double)rounds->count;
}

bool overhead_is_unsettled(const struct rounds *rounds)
{
    size_t changing = 0;
    for (size_t i = 0; i < rounds->count; i++)
        changing += rounds->items[i].was_changing;
    return 2 * changing > rounds->count;
}
