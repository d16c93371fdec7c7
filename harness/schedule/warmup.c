#include "schedule/warmup.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

#define SAMPLE_SECONDS 0.08
/* A long warm-up is judged in long spans, and needs fewer samples. */
#define SAMPLE_SHARE 0.04
/* Most compiling is over by then, or will take many times as long. */
#define EARLIEST_ROOM_SECONDS 1
/* A compiler that never waits gets half of a core that it shares with a worker. */
#define BACKLOGGED_JIT_CORES 0.35
#define QUIET_SPAN_SECONDS 0.5
#define QUIET_JIT_SHARE 0.05
#define UNSEEN_JIT_LENGTHENING 3
/* Its G1 starts by refining nearly every dirty card at once, and eases off by a tenth at each
 * collection. Meanwhile the rate looks flat, and may then double. */
#define LAST_JDK_WITH_REFINEMENT_ZONES 19

static bool begin_work(struct group *group, struct error *err)
{
    FOR_EACH_MEMBER (member, group) {
        if (!launch_status(member->launch).started_ns)
            launch_start(member->launch);
        for (struct launch_status now; !(now = launch_status(member->launch)).ready_ns;)
            if (!group_await(group, "starting", member, now.started_ns, now.readiness, err))
                return false;
    }
    FOR_EACH_MEMBER (member, group)
        if (!launch_begin(member->launch, err))
            return false;
    group->began_ns = launch_clock_ns();
    return true;
}

/* The time that its work took, without what the JIT, other programs and any rest took. */
static double working_seconds(const struct member *member, struct look from, struct look to)
{
    double busy = to.threads.busy_seconds - from.threads.busy_seconds;
    double asleep =
        member->has_room ? 0 : fmax(0, to.threads.asleep_seconds - from.threads.asleep_seconds);
    return to.mark.steps.count || isnan(busy) || member->arm->workload.paced_rate > 0
               ? mark_sample(from.mark, to.mark).seconds
               : busy + asleep;
}

void warmup_look_at(struct group *group, struct member *member, struct mark mark)
{
    struct look before = member->last;
    member->last.mark = mark;
    member->last.threads = launch_thread_times(member->launch, member->last.mark);
    /* A server's windows have another load and fewer cores than its warm-up, so another pace. */
    if (group->is_timing && member->arm->workload.load.count)
        return;
    const struct look *now = &member->last;
    double cores = member->arm->cores;
    struct warmup_sample sample = {.seconds = group_age_seconds(group),
                                   .jit_cpu_seconds = now->threads.jit_seconds * cores};
    if (launch_status(member->launch).jdk_major <= LAST_JDK_WITH_REFINEMENT_ZONES)
        sample.refinement_cpu_seconds = now->threads.refinement_seconds * cores;
    if (member->history.count) {
        const struct warmup_sample *last = &member->history.items[member->history.count - 1];
        double operations = mark_sample(before.mark, now->mark).operations;
        if (now->mark.steps.count && operations == 0)
            return;
        sample.operations = last->operations + operations;
        sample.working_seconds = last->working_seconds + working_seconds(member, before, *now);
    }
    warmup_history_add(&member->history, sample);
}

/* A JIT that shares its core with a worker takes twice as long. */
static void make_room_for_jit(const struct group *group, struct member *member)
{
    const struct warmup_history *history = &member->history;
    if (history->count < 2 || member->arm->cores > member->arm->workload.threads)
        return;
    const struct warmup_sample *last = &history->items[history->count - 1], *before = last - 1;
    double jit_cores =
        (last->jit_cpu_seconds - before->jit_cpu_seconds) / (last->seconds - before->seconds);
    member->has_room =
        jit_cores * (double)group_sharing(group) > BACKLOGGED_JIT_CORES * member->arm->cores &&
        last->seconds > EARLIEST_ROOM_SECONDS;
    launch_make_room(member->launch, member->has_room);
}

static bool look_at_one(struct group *group, struct member *member, int64_t *progressed_ns,
                        struct error *err)
{
    struct mark before = member->last.mark;
    /* Threads that get a CPU of their own appear as the profiler starts. */
    if (launch_status(member->launch).sets_threads_apart &&
        !launch_confirm_seat(member->launch, err))
        return false;
    warmup_look_at(group, member, launch_mark(member->launch));
    struct sample since = mark_sample(before, member->last.mark);
    if (!before.wall_ns || since.operations > 0)
        *progressed_ns = member->last.mark.wall_ns;
    if (before.wall_ns && since.seconds > 0 && group->order->keeps_detail)
        words_take(
            &member->record->detail.warmup,
            text_format("%.2f %.4g", group_age_seconds(group), since.operations / since.seconds));
    make_room_for_jit(group, member);
    return group_check_timeout(group, member, *progressed_ns, "make progress", err);
}

static void end_room_for_jit(struct group *group)
{
    FOR_EACH_MEMBER (member, group) {
        if (member->has_room)
            warmup_look_at(group, member, launch_mark(member->launch));
        launch_make_room(member->launch, member->has_room = false);
    }
}

static bool run_until_steady(struct group *group, struct warmup *out, struct error *err)
{
    const struct timing *timing = &group->order->method.timing;
    double shortest_seconds =
        timing->shortest_warmup_seconds * (launch_shows_threads() ? 1 : UNSEEN_JIT_LENGTHENING);
    int64_t *progressed_ns = memory_new(group->count, sizeof *progressed_ns);
    bool ok = true;
    for (double next_look = 0; ok;) {
        double seconds = group_age_seconds(group);
        bool out_of_time = seconds >= timing->longest_warmup_seconds;
        if (seconds >= next_look || out_of_time) {
            next_look = seconds * (1 + SAMPLE_SHARE) + SAMPLE_SECONDS;
            enum settling worst = SETTLED;
            FOR_EACH_MEMBER (member, group) {
                ok = ok && look_at_one(group, member, &progressed_ns[member - group->members], err);
                enum settling own = settling_of(&member->history);
                worst = own > worst ? own : worst;
            }
            out->settled = worst == SETTLED ||
                           (worst == NEARLY_SETTLED && seconds >= timing->patient_warmup_seconds);
            out->is_far_from_settled = worst == FAR_FROM_SETTLED;
            if (out_of_time || (out->settled && seconds >= shortest_seconds))
                break;
        }
        ok = ok && group_step(group, "warming up", INT64_MAX, err);
    }
    end_room_for_jit(group);
    free(progressed_ns);
    return ok;
}

bool warm_up_again(struct group *group, double most_seconds, struct error *err)
{
    double end_seconds = group_age_seconds(group) + most_seconds;
    for (bool is_compiling = true; is_compiling && group_age_seconds(group) < end_seconds;) {
        FOR_EACH_MEMBER (member, group)
            warmup_look_at(group, member, launch_mark(member->launch));
        for (double until = group_age_seconds(group) + QUIET_SPAN_SECONDS;
             group_age_seconds(group) < until;)
            if (!group_step(group, "warming up", INT64_MAX, err))
                return false;
        double least = INFINITY, most = 0;
        FOR_EACH_MEMBER (member, group) {
            double before = member->last.threads.jit_seconds;
            warmup_look_at(group, member, launch_mark(member->launch));
            least = fmin(least, member->last.threads.jit_seconds - before);
            most = fmax(most, member->last.threads.jit_seconds - before);
            make_room_for_jit(group, member);
        }
        is_compiling =
            !launch_shows_threads() || most > 2 * least + QUIET_JIT_SHARE * QUIET_SPAN_SECONDS;
    }
    end_room_for_jit(group);
    return true;
}

bool warm_up(struct group *group, double fewest_operations, struct warmup *out, struct error *err)
{
    if (!begin_work(group, err))
        return false;
    if (!run_until_steady(group, out, err))
        return false;
    FOR_EACH_MEMBER (member, group)
        while (launch_mark(member->launch).operations == 0)
            if (!group_await(group, "warming up", member, group->began_ns, "make progress", err))
                return false;

    out->operations = fewest_operations;
    FOR_EACH_MEMBER (member, group)
        out->operations = fmax(out->operations, launch_mark(member->launch).operations);
    /* A launch under half as fast never draws level, and is not waited for. */
    int64_t give_up_ns = 2 * launch_clock_ns() - group->began_ns;
    FOR_EACH_MEMBER (member, group)
        while (launch_mark(member->launch).operations < out->operations &&
               launch_clock_ns() < give_up_ns)
            if (!group_step(group, "warming up", INT64_MAX, err))
                return false;
    out->seconds = group_age_seconds(group);
    return true;
}
