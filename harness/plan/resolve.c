#include "plan/resolve.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/secrets.h"
#include "model/codec.h"
#include "plan/arm_flags.h"
#include "plan/choose_schedule.h"
#include "plan/flags.h"
#include "plan/memory_fit.h"

static struct policy policy_of(const struct arm *arm)
{
    struct policy policy;
    policy_parse(arm->placement, &policy, &(struct error){0}); /* the script has checked it */
    return policy;
}

bool plan_seat(const struct comparison_plan *plan, const struct arm *arm, bool in_duet,
               const struct placement *placement, struct seating *lanes, struct error *why_not)
{
    const struct arm *other = &plan->arms[arm == plan->arms];
    if (in_duet && (arm->cores != other->cores || strcmp(arm->placement, other->placement) != 0))
        return error_set(why_not, "a duet needs arms with the same cores and placement");
    struct policy policy = policy_of(arm);
    struct seating_request request = {&policy, arm->cores, in_duet, plan->lanes};
    return lanes ? seating_plan(placement, request, lanes, why_not)
                 : seating_fits(placement, request, why_not);
}

/* Takes the reason. The first one counts. */
static void skip(struct comparison_plan *plan, char *reason)
{
    if (plan->skip_reason)
        free(reason);
    else
        plan->skip_reason = reason;
}

static int cores_by_default(const struct comparison_plan *plan, const struct arm *arm, int allowed)
{
    const struct workload *workload = &arm->workload;
    struct policy policy = policy_of(arm);
    /* A load gets the other half. */
    int most = (workload->load.count ? allowed / 2 : allowed) / plan->lanes;
    most -= policy.profiler != PROFILER_SHARED;
    bool wants_all = !workload->threads || plan->wants_all_cores;
    if (wants_all && plan->schedule == SCHEDULE_DUET)
        most /= 2;
    int wanted = !wants_all && workload->threads < most ? workload->threads : most;
    return policy_cores(&policy, wanted > workload->fewest_cores ? wanted : workload->fewest_cores);
}

/* Latencies are timed by a loop that spins. */
static bool has_core_for_load(const struct comparison_plan *plan, const struct arm *arm,
                              const struct placement *placement)
{
    struct seating *lanes = memory_new((size_t)plan->lanes, sizeof *lanes);
    bool has_room = plan_seat(plan, arm, plan->schedule == SCHEDULE_DUET, placement, lanes,
                              &(struct error){0}) &&
                    plan->lanes * (arm->cores + 1) <= placement_cpu_allowance(placement);
    for (struct seating *lane = lanes; lane < lanes + plan->lanes; lane++) {
        has_room = has_room && !hwloc_bitmap_intersects(
                                   lane->harness, lane->profiler ? lane->profiler : lane->sets[0]);
        seating_release(lane);
    }
    free(lanes);
    return has_room;
}

static bool resolve_cores(struct comparison_plan *plan, struct arm *arm,
                          const struct placement *placement, struct error *err)
{
    int allowed = placement_cpu_allowance(placement);
    if (arm->cores > placement_cpu_count(placement))
        return error_input(err, "%d cores a side were asked for, but only %d can be used here",
                           arm->cores, placement_cpu_count(placement));
    if (!arm->cores && allowed < arm->workload.fewest_cores)
        skip(plan, text_format("%s needs %d cores, and only %d can be used here",
                               arm->workload.name, arm->workload.fewest_cores, allowed));
    arm->cores = arm->cores ? arm->cores : cores_by_default(plan, arm, allowed);
    struct error why_not;
    if (!plan->skip_reason && !plan_seat(plan, arm, false, placement, NULL, &why_not))
        skip(plan, text_format("the placement %s is unavailable, because %s", arm->placement,
                               why_not.message));
    return true;
}

static bool resolve_unpinned(struct comparison_plan *plan, struct arm *arm,
                             const struct placement *placement, struct error *err)
{
    int all = placement_cpu_count(placement);
    if ((arm->cores && arm->cores != all) || plan->schedule == SCHEDULE_DUET || plan->lanes > 1 ||
        strcmp(arm->placement, "auto") != 0)
        return error_input(err, "only Linux can pin a JVM; leave out cores, placement, "
                                "side-by-side and the duet");
    arm->cores = all;
    return true;
}

static bool resolve_arm(struct comparison_plan *plan, struct arm *arm, struct jdks *jdks,
                        const struct placement *placement, struct error *err)
{
    if (policy_of(arm).profiler != PROFILER_SHARED && plan->times_whole_process)
        return error_input(err, "a profiler's threads can be moved only before a window, and a "
                                "command is timed from its start; change the placement");
    secrets_learn_variables(&arm->environment);
    arm->jdk = jdks_find(jdks, arm->wanted_jdk, err);
    if (!arm->jdk || !jdk_check_hotspot(arm->jdk, err) || !arm_settle_flags(arm, err))
        return false;
    if (!plan->skip_reason && !flags_gc_exists(arm->jdk, arm->gc))
        skip(plan, text_format("JDK %s has no %s GC", arm->jdk->version, arm->gc));
    return os_sees_threads ? resolve_cores(plan, arm, placement, err)
                           : resolve_unpinned(plan, arm, placement, err);
}

static bool resolve(struct comparison_plan *plan, struct jdks *jdks,
                    const struct placement *placement, struct error *err)
{
    for (struct arm *arm = plan->arms; arm < plan->arms + plan->arm_count; arm++) {
        bool could_run = !plan->skip_reason;
        if (!resolve_arm(plan, arm, jdks, placement, err))
            return plan->versus && error_context(err, "arm \"%s\"", arm->name);
        if (plan->versus && could_run && plan->skip_reason) {
            char *reason = plan->skip_reason;
            plan->skip_reason = text_format("arm \"%s\": %s", arm->name, reason);
            free(reason);
        }
    }
    /* A scenario is written for many machines, and a command line for this one. */
    if (plan->versus && plan->skip_reason && !plan->origin)
        return error_input(err, "%s; change that arm, or leave it out", plan->skip_reason);
    enum schedule_kind asked = plan->schedule;
    if (!choose_schedule(plan, placement, err))
        return false;
    memory_fit(plan, asked, os_usable_memory_bytes());
    if (plan->metric == METRIC_LATENCY && !plan->skip_reason &&
        !has_core_for_load(plan, plan->arms, placement))
        skip(plan, text_format("%s needs a spare core for its load", plan->arms->workload.name));
    return true;
}

bool plan_resolve(struct plan *plan, const struct placement *placement, bool must_run_some,
                  struct error *err)
{
    bool any_runs = false;
    for (size_t i = 0; i < plan->count; i++) {
        struct comparison_plan *comparison = &plan->comparisons[i];
        if (!resolve(comparison, &plan->jdks, placement, err))
            return comparison->origin && error_context(err, "%s", comparison->origin);
        any_runs |= !comparison->skip_reason;
    }
    if (any_runs || !must_run_some)
        return true;
    const struct comparison_plan *first = &plan->comparisons[0];
    error_input(err,
                "%s, so there is nothing to measure; see tare list jdks and placements, or change "
                "the request",
                first->skip_reason);
    return first->origin && error_context(err, "%s", first->origin);
}

void plan_release(struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        codec_release(&comparison_plan_shape, &plan->comparisons[i]);
    free(plan->comparisons);
    jdks_release(&plan->jdks);
    for (size_t i = 0; i < plan->script_count; i++)
        plan->close_script(plan->scripts[i]);
    free((void *)plan->scripts);
    *plan = (struct plan){0};
}
