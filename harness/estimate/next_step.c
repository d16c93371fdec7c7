#include "estimate/next_step.h"

#include <math.h>

#include "estimate/answer.h"
#include "estimate/columns.h"
#include "estimate/stopping.h"
#include "estimate/timing.h"

double seconds_per_round(const struct outcome *outcome)
{
    size_t count = outcome->rounds.count;
    return count ? (outcome->seconds - outcome->seconds_set_aside) / (double)count : NAN;
}

static const char *doubt_about_warmup(const struct rounds *rounds, struct assessment assessment,
                                      const struct comparison_plan *plan)
{
    if (plan->times_whole_process || rounds->items[rounds->count - 1].ran_to_exit)
        return NULL;
    if (answer_looks_unsettled(rounds, plan))
        return "pairs disagreed far more than their windows explain";
    if (plan->arms[SIDE_PROFILED].profiler.adds_something && assessment.verdict == VERDICT_FASTER &&
        rounds->count >= FEWEST_PAIRS_TO_STOP_EARLY)
        return "the profiled side came out faster";
    return NULL;
}

static bool lengthen_warmup(struct timing *timing, const struct outcome *outcome,
                            const struct comparison_plan *plan)
{
    double warmup = column_mean(COLUMN(&outcome->rounds, warmup_seconds));
    double other = seconds_per_round(outcome) - warmup * timing_groups_per_round(plan);
    return timing_lengthen_warmup(timing, plan, warmup, other,
                                  plan->max_seconds - outcome->seconds);
}

struct next_step next_step_after(const struct outcome *outcome, const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds;
    struct next_step next = {answer_overall(rounds, plan, false), outcome->timing};
    if (!rounds->count || outcome->failure.reason || outcome->interrupted)
        return next;
    const struct launch_record *last = &rounds->items[rounds->count - 1].sides[SIDE_BASELINE];
    timing_fit_collections(&next.timing, plan, readings_value(&last->readings, "gc_count"));

    const char *doubt = doubt_about_warmup(rounds, next.assessment, plan);
    if (doubt && !outcome->lengthened_because && lengthen_warmup(&next.timing, outcome, plan))
        return (struct next_step){answer_overall(&(struct rounds){0}, plan, false), next.timing,
                                  doubt};
    if (!next.assessment.stop && rounds->count >= FEWEST_PAIRS &&
        outcome->seconds + plan->lanes * seconds_per_round(outcome) > plan->max_seconds)
        next.assessment = answer_overall(rounds, plan, true);
    return next;
}
