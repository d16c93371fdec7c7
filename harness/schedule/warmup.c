#include "schedule/warmup.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "estimate/settling.h"

#define SAMPLE_SECONDS 0.08
/* A long warm-up is judged in long spans, and needs fewer samples. */
#define SAMPLE_SHARE 0.04
/* Most compiling is over by then, or will take many times as long. */
#define EARLIEST_REST_SECONDS 1
/* A compiler that never waits gets half of a core that it shares with a worker. */
#define BACKLOGGED_JIT_CORES 0.35
#define UNSEEN_JIT_LENGTHENING 3
/* Its G1 starts by refining nearly every dirty card at once, and eases off by a tenth at each
 * collection. Meanwhile the rate looks flat, and may then double. */
#define LAST_JDK_WITH_REFINEMENT_ZONES 19

struct watch {
    struct warmup_sample *history;
    size_t count;
    int64_t progressed_ns;
    struct steps steps; /* at the last sample */
};

static double seconds_since(int64_t began_ns)
{
    return (double)(launch_clock_ns() - began_ns) / NS_PER_SECOND;
}

static bool begin_work(struct group *group, struct error *err)
{
    FOR_EACH_MEMBER(member, group)
    for (struct launch_status now; !(now = launch_status(member->launch)).ready_ns;)
        if (!group_await(group, "starting", member, now.started_ns, now.readiness, err))
            return false;
    FOR_EACH_MEMBER(member, group)
    if (!launch_begin(member->launch, err))
        return false;
    return true;
}

static void take_sample(const struct group *group, struct member *member, struct watch *watch,
                        int64_t began_ns)
{
    struct mark mark = launch_mark(member->launch);
    struct thread_times times = launch_thread_times(member->launch);
    struct warmup_sample sample = {(double)(mark.wall_ns - began_ns) / NS_PER_SECOND,
                                   mark.operations, (double)times.jit_ns / NS_PER_SECOND};
    if (launch_status(member->launch).jdk_major <= LAST_JDK_WITH_REFINEMENT_ZONES)
        sample.refinement_cpu_seconds = (double)times.g1_refinement_ns / NS_PER_SECOND;
    const struct warmup_sample *last = watch->count ? &watch->history[watch->count - 1] : NULL;
    if (last && mark.steps.count && mark.steps.count == watch->steps.count)
        return;
    /* Steps are seen only some time after they end, so their own times give the rate. */
    if (last && mark.steps.count)
        sample.operations = last->operations + (sample.seconds - last->seconds) /
                                                   mark_seconds_per_operation(
                                                       (struct mark){.steps = watch->steps}, mark);
    if (!last || mark.steps.count || sample.operations > last->operations)
        watch->progressed_ns = mark.wall_ns;
    if (last && group->order->keeps_detail)
        words_take(
            &member->record->detail.warmup,
            text_format("%.2f %.4g", sample.seconds,
                        (sample.operations - last->operations) / (sample.seconds - last->seconds)));
    watch->steps = mark.steps;
    watch->history = memory_grow(watch->history, watch->count, sizeof sample);
    watch->history[watch->count++] = sample;
}

/* With no core to spare, a worker that rests lets the JIT finish in about half the time. */
static void make_room_for_jit(struct member *member, const struct watch *watch)
{
    if (watch->count < 2 || member->arm->cores > member->arm->workload.threads)
        return;
    const struct warmup_sample *last = &watch->history[watch->count - 1], *before = last - 1;
    double jit_cores =
        (last->jit_cpu_seconds - before->jit_cpu_seconds) / (last->seconds - before->seconds);
    launch_rest(member->launch,
                jit_cores > BACKLOGGED_JIT_CORES && last->seconds > EARLIEST_REST_SECONDS);
}

static bool look_at_all(struct group *group, struct watch *watches, int64_t began_ns, bool *settled,
                        struct error *err)
{
    *settled = true;
    /* Threads that get a CPU of their own appear as the profiler starts. */
    if (launch_status(group->members->launch).sets_threads_apart &&
        !group_confirm_seats(group, err))
        return false;
    FOR_EACH_MEMBER(member, group)
    {
        struct watch *watch = &watches[member - group->members];
        take_sample(group, member, watch, began_ns);
        if (!group_check_timeout(group, member, watch->progressed_ns, "make progress", err))
            return false;
        *settled &= has_settled(watch->history, watch->count);
        make_room_for_jit(member, watch);
    }
    return true;
}

static bool run_until_steady(struct group *group, int64_t began_ns, bool *settled,
                             struct error *err)
{
    const struct timing *timing = &group->order->timing;
    double shortest_seconds =
        timing->shortest_warmup_seconds * (launch_shows_threads() ? 1 : UNSEEN_JIT_LENGTHENING);
    struct watch *watches = memory_new(group->count, sizeof *watches);
    bool ok = true;
    for (double next_sample = 0; ok;) {
        double seconds = seconds_since(began_ns);
        bool out_of_time = seconds >= timing->longest_warmup_seconds;
        if (seconds >= next_sample || out_of_time) {
            next_sample = seconds * (1 + SAMPLE_SHARE) + SAMPLE_SECONDS;
            ok = look_at_all(group, watches, began_ns, settled, err);
            if (out_of_time || (*settled && seconds >= shortest_seconds))
                break;
        }
        ok = ok && group_step(group, "warming up", INT64_MAX, err);
    }
    FOR_EACH_MEMBER(member, group)
    {
        launch_rest(member->launch, false);
        free(watches[member - group->members].history);
    }
    free(watches);
    return ok;
}

bool warm_up(struct group *group, double fewest_operations, struct warmup *out, struct error *err)
{
    if (!begin_work(group, err))
        return false;
    int64_t began_ns = launch_clock_ns();
    if (!run_until_steady(group, began_ns, &out->settled, err))
        return false;
    FOR_EACH_MEMBER(member, group)
    while (launch_mark(member->launch).operations == 0)
        if (!group_await(group, "warming up", member, began_ns, "make progress", err))
            return false;

    out->operations = fewest_operations;
    FOR_EACH_MEMBER(member, group)
    out->operations = fmax(out->operations, launch_mark(member->launch).operations);
    /* A launch under half as fast never draws level, and is not waited for. */
    int64_t give_up_ns = 2 * launch_clock_ns() - began_ns;
    FOR_EACH_MEMBER(member, group)
    while (launch_mark(member->launch).operations < out->operations &&
           launch_clock_ns() < give_up_ns)
        if (!group_step(group, "warming up", INT64_MAX, err))
            return false;
    out->seconds = seconds_since(began_ns);
    return true;
}
