#include "measure/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "plan/flags.h"
#include "plan/options.h"

/* Beyond this, the swap period would be a good part of a window. */
#define MOST_THREADS_IN_A_DUET 200

const char *const side_names[SIDE_COUNT] = {"baseline", "profiled"};

bool plan_times_whole_process(const struct comparison_plan *plan)
{
    const struct workload_plan *workload = &plan->workload;
    return workload->command.count && !workload->iterations && !workload->load.count;
}

bool plan_judges_cpu(const struct comparison_plan *plan)
{
    return !plan_judges_latency(plan) &&
           (plan->workload.paced_rate > 0 || plan->workload.load.count);
}

bool plan_judges_latency(const struct comparison_plan *plan)
{
    return plan->workload.load.count && !plan->workload.command.count;
}

static void add_asked_flags(const struct comparison_plan *plan, enum side side, struct words *out)
{
    words_extend(out, &plan->workload.flags);
    words_extend(out, &plan->jvm_flags);
    if (side < SIDE_COUNT)
        words_extend(out, &plan->profilers[side].flags);
}

/* All but tare's own, in the order that the JVM reads them. SIDE_COUNT gives the shared ones. */
static struct words options_of(const struct comparison_plan *plan, enum side side)
{
    struct words asked = {0}, all = {0};
    add_asked_flags(plan, side, &asked);
    options_expand(&asked, &all);
    options_of_command(&plan->workload.command, &all);
    words_release(&asked);
    return all;
}

void plan_side_flags(const struct comparison_plan *plan, enum side side, struct words *added,
                     struct words *users)
{
    add_asked_flags(plan, side, users);
    struct words all = options_of(plan, side);
    flags_add(&(struct jvm_settings){plan->jdk, plan->side_gcs[side], plan->heap_bytes, plan->cores,
                                     plan->heap_is_given},
              &all, added);
    words_release(&all);
}

static const char *gc_selected_for(const struct comparison_plan *plan, enum side side)
{
    struct words all = options_of(plan, side);
    const char *selected = flags_selected_gc(&all);
    words_release(&all);
    return selected;
}

static bool resolve_gc(struct comparison_plan *plan, struct error *err)
{
    const char *shared = plan->gc ? plan->gc : gc_selected_for(plan, SIDE_COUNT);
    shared = shared ? shared : flags_default_gc(plan->jdk);
    for (int side = 0; side < SIDE_COUNT; side++) {
        const char *selected = gc_selected_for(plan, side);
        if (selected && plan->gc && strcmp(selected, plan->gc) != 0)
            return error_input(err, "the GC is given as %s, but a JVM flag selects %s; keep one",
                               plan->gc, selected);
        plan->side_gcs[side] = text_copy(selected ? selected : shared);
    }
    if (!plan->skip_reason && !flags_gc_exists(plan->jdk, shared))
        plan->skip_reason = text_format("JDK %s has no %s GC", plan->jdk->version, shared);
    const char *baseline = plan->side_gcs[SIDE_BASELINE], *profiled = plan->side_gcs[SIDE_PROFILED];
    free(plan->gc);
    plan->gc = strcmp(baseline, profiled) == 0 ? text_copy(baseline)
                                               : text_format("%s vs %s", baseline, profiled);
    return true;
}

/* A side's flags may override the shared ones, but nothing may override what was asked for. */
static bool check_conflicts(const struct comparison_plan *plan, enum side side, struct error *err)
{
    const struct workload_plan *workload = &plan->workload;
    struct words asked = {0}, later = {0}, all = options_of(plan, side);
    options_expand(&plan->jvm_flags, &asked);
    options_expand(&plan->profilers[side].flags, &asked);
    options_of_command(&workload->command, &later);
    if (!workload->command.count)
        words_take(&later, text_format("--class-path=%s", workload->class_path));
    bool ok = options_check_kept(&asked, &later, workload->threads ? "the workload" : "the command",
                                 err) &&
              (!plan->heap_is_given || options_check_heap(plan->heap_bytes, &all, err));
    words_release(&asked);
    words_release(&later);
    words_release(&all);
    return ok;
}

static int cores_by_default(const struct comparison_plan *plan, int allowed)
{
    const struct workload_plan *workload = &plan->workload;
    /* A load gets the other half. */
    int most = (workload->load.count ? allowed / 2 : allowed) / plan->lanes;
    most -= plan->policy->profiler != PROFILER_SHARED;
    if (!workload->threads && plan->schedule == SCHEDULE_DUET)
        most /= 2;
    int wanted = workload->threads && workload->threads < most ? workload->threads : most;
    int fewest = workload->fewest_cores > 1 ? workload->fewest_cores : 1;
    return policy_cores(plan->policy, wanted > fewest ? wanted : fewest);
}

struct seating_request plan_seating_request(const struct comparison_plan *plan)
{
    return (struct seating_request){plan->policy, plan->cores, plan->schedule == SCHEDULE_DUET,
                                    plan->lanes};
}

static bool resolve_cores(struct comparison_plan *plan, const struct placement *placement,
                          struct error *err)
{
    int allowed = placement_cpu_allowance(placement);
    if (plan->cores > placement_cpu_count(placement))
        return error_input(err, "%d cores a side were asked for, but only %d can be used here",
                           plan->cores, placement_cpu_count(placement));
    if (!plan->cores && allowed < plan->workload.fewest_cores && !plan->skip_reason)
        plan->skip_reason = text_format("%s needs %d cores, and only %d can be used here",
                                        plan->workload.name, plan->workload.fewest_cores, allowed);
    plan->cores = plan->cores ? plan->cores : cores_by_default(plan, allowed);
    struct error why_not;
    struct seating_request alone = plan_seating_request(plan);
    alone.duet = false;
    if (!plan->skip_reason && !seating_fits(placement, alone, &why_not))
        plan->skip_reason = text_format("the placement %s is unavailable, because %s",
                                        policy_name(plan->policy), why_not.message);
    return true;
}

static bool resolve_schedule(struct comparison_plan *plan, const struct placement *placement,
                             struct error *err)
{
    struct error why_not;
    struct seating_request duet = plan_seating_request(plan);
    duet.duet = true;
    bool duet_fits = plan->skip_reason || seating_fits(placement, duet, &why_not);
    if (plan->schedule == SCHEDULE_DUET && !duet_fits)
        return error_input(err, "%s; ask for fewer cores, or for the sequential schedule",
                           why_not.message);

    const char *reason = NULL;
    if (plan->schedule != SCHEDULE_ANY) {
        plan->schedule_reason = text_copy("it was asked for");
        return true;
    }
    if (plan_judges_latency(plan))
        reason = "a swap would disturb the tail of the latencies";
    else if (!plan->workload.threads)
        reason = "two copies of your command could fight over a port or a file";
    else if (!duet_fits)
        reason = why_not.message;
    else if (plan->workload.threads + plan->workload.idle_threads > MOST_THREADS_IN_A_DUET)
        reason = "moving so many threads would take too long";
    plan->schedule = reason ? SCHEDULE_SEQUENTIAL : SCHEDULE_DUET;
    plan->schedule_reason =
        text_copy(reason ? reason : "there are equivalent cores for both sides");
    return true;
}

/* Latencies are timed by a loop that spins. */
static void require_core_for_load(struct comparison_plan *plan, const struct placement *placement)
{
    if (!plan_judges_latency(plan) || plan->skip_reason)
        return;
    struct error ignored;
    struct seating *lanes = memory_new((size_t)plan->lanes, sizeof *lanes);
    bool has_room = seating_plan(placement, plan_seating_request(plan), lanes, &ignored) &&
                    plan->lanes * (plan->cores + 1) <= placement_cpu_allowance(placement);
    for (struct seating *lane = lanes; lane < lanes + plan->lanes; lane++) {
        has_room = has_room && !hwloc_bitmap_intersects(
                                   lane->harness, lane->profiler ? lane->profiler : lane->sets[0]);
        seating_release(lane);
    }
    free(lanes);
    if (!has_room)
        plan->skip_reason = text_format("%s needs a spare core for its load", plan->workload.name);
}

static bool resolve_unpinned(struct comparison_plan *plan, const struct placement *placement,
                             struct error *err)
{
    int all = placement_cpu_count(placement);
    if ((plan->cores && plan->cores != all) || plan->schedule == SCHEDULE_DUET || plan->lanes > 1 ||
        strcmp(policy_name(plan->policy), "auto") != 0)
        return error_input(err, "only Linux can pin a JVM; leave out cores, placement, "
                                "side-by-side and the duet");
    plan->cores = all;
    plan->schedule = SCHEDULE_SEQUENTIAL;
    plan->schedule_reason = text_copy("this system cannot pin a JVM");
    if (plan_judges_cpu(plan) && !plan->skip_reason)
        plan->skip_reason = text_format("%s is judged on CPU time, which this system does not show",
                                        plan->workload.name);
    return true;
}

static bool resolve(struct comparison_plan *plan, struct jdks *jdks,
                    const struct placement *placement, struct error *err)
{
    if (plan->policy->profiler != PROFILER_SHARED && plan_times_whole_process(plan))
        return error_input(err, "a profiler's threads can be moved only before a window, and a "
                                "command is timed from its start; change the placement");
    plan->jdk = jdks_find(jdks, plan->wanted_jdk, err);
    if (!plan->jdk || !jdk_check_hotspot(plan->jdk, err) || !resolve_gc(plan, err) ||
        !check_conflicts(plan, SIDE_BASELINE, err) || !check_conflicts(plan, SIDE_PROFILED, err))
        return false;
    if (os_sees_threads
            ? !resolve_cores(plan, placement, err) || !resolve_schedule(plan, placement, err)
            : !resolve_unpinned(plan, placement, err))
        return false;
    require_core_for_load(plan, placement);
    return true;
}

bool plan_resolve(struct plan *plan, const struct placement *placement, struct error *err)
{
    bool any_runs = false;
    for (size_t i = 0; i < plan->count; i++) {
        struct comparison_plan *comparison = &plan->comparisons[i];
        if (!resolve(comparison, &plan->jdks, placement, err))
            return comparison->origin && error_context(err, "%s", comparison->origin);
        any_runs |= !comparison->skip_reason;
    }
    if (any_runs)
        return true;
    const struct comparison_plan *first = &plan->comparisons[0];
    error_input(err,
                "%s, so there is nothing to measure; see tare list jdks and placements, or change "
                "the request",
                first->skip_reason);
    return first->origin && error_context(err, "%s", first->origin);
}

static void release_comparison(struct comparison_plan *plan)
{
    struct workload_plan *workload = &plan->workload;
    char *texts[] = {
        plan->name,           plan->origin,          plan->wanted_jdk, plan->gc,
        plan->skip_reason,    plan->schedule_reason, workload->name,   workload->class_path,
        workload->class_name, workload->operation,   workload->tally,  plan->variant,
        plan->curve,          plan->allocator,       plan->ranking,    workload->level,
        workload->iterations, workload->requests};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    free(plan->policy);
    free(plan->side_gcs[SIDE_BASELINE]);
    free(plan->side_gcs[SIDE_PROFILED]);
    json_decref(workload->parameters);
    json_decref(workload->shares);
    json_decref(workload->asked);
    words_release(&workload->flags);
    words_release(&workload->load);
    words_release(&workload->ready);
    words_release(&workload->command);
    words_release(&workload->arguments);
    words_release(&plan->jvm_flags);
    words_release(&plan->counters);
    for (int side = 0; side < SIDE_COUNT; side++)
        profiler_plan_release(&plan->profilers[side]);
}

void plan_release(struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        release_comparison(&plan->comparisons[i]);
    free(plan->comparisons);
    jdks_release(&plan->jdks);
    for (size_t i = 0; i < plan->script_count; i++)
        plan->close_script(plan->scripts[i]);
    free(plan->scripts);
    *plan = (struct plan){0};
}
