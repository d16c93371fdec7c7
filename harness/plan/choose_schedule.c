#include "plan/choose_schedule.h"

#include "base/memory.h"

/* Beyond this, the swap period would be a good part of a window. */
#define MOST_THREADS_IN_A_DUET 200

/* NULL if one suits. */
static const char *why_no_duet(const struct comparison_plan *plan, const char *why_it_does_not_fit)
{
    const struct workload *workload = &plan->arms->workload;
    if (!os_sees_threads)
        return "this system cannot pin a JVM";
    if (plan->metric == METRIC_LATENCY)
        return "a swap would disturb the tail of the latencies";
    if (!workload->threads)
        return "two copies of your command could fight over a port or a file";
    if (why_it_does_not_fit)
        return why_it_does_not_fit;
    if (workload->threads + workload->idle_threads > MOST_THREADS_IN_A_DUET)
        return "moving so many threads would take too long";
    return NULL;
}

bool choose_schedule(struct comparison_plan *plan, const struct placement *placement,
                     struct error *err)
{
    struct error why_not;
    bool duet_fits =
        plan->skip_reason || plan_seat(plan, plan->arms, true, placement, NULL, &why_not);
    if (plan->schedule == SCHEDULE_DUET && !duet_fits)
        return error_input(err, "%s; ask for fewer cores, or for the sequential schedule",
                           why_not.message);
    if (plan->schedule != SCHEDULE_ANY) {
        plan->schedule_reason = text_copy("it was asked for");
        return true;
    }
    const char *reason = why_no_duet(plan, duet_fits ? NULL : why_not.message);
    plan->schedule = reason ? SCHEDULE_SEQUENTIAL : SCHEDULE_DUET;
    plan->schedule_reason =
        text_copy(reason ? reason : "there are equivalent cores for both sides");
    return true;
}
