#include "measure/warmup.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/thread_roles.h"
#include "estimate/settling.h"
#include "measure/attach.h"
#include "measure/driver.h"
#include "measure/pinning.h"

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

static bool await_ready(struct stage *stage, struct error *err)
{
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        while (!launch->ready_ns)
            if (!stage_step_alive(stage, "starting", INT64_MAX, err) ||
                !stage_check_timeout(stage, launch, launch->process.started_ns,
                                     launch->driver->readiness, err))
                return false;
    }
    return true;
}

static bool take_sample(struct stage *stage, struct launch *launch, struct watch *watch,
                        int64_t began_ns, struct error *err)
{
    struct mark mark = launch_mark(launch);
    struct adapting_cpu cpu = thread_roles_adapting_cpu(launch->process.pid);
    struct warmup_sample sample = {(double)(mark.wall_ns - began_ns) / NS_PER_SECOND,
                                   mark.operations, (double)cpu.jit_ns / NS_PER_SECOND};
    if (launch->plan->jdk->major <= LAST_JDK_WITH_REFINEMENT_ZONES)
        sample.refinement_cpu_seconds = (double)cpu.g1_refinement_ns / NS_PER_SECOND;
    const struct warmup_sample *last = watch->count ? &watch->history[watch->count - 1] : NULL;
    /* Steps are seen only some time after they end, so their own times give the rate. */
    if (last && mark.steps.count > watch->steps.count)
        sample.operations = last->operations + (sample.seconds - last->seconds) /
                                                   mark_seconds_per_operation(
                                                       (struct mark){.steps = watch->steps}, mark);
    if (!last || !mark.steps.count || mark.steps.count > watch->steps.count) {
        if (!last || mark.steps.count || sample.operations > last->operations)
            watch->progressed_ns = mark.wall_ns;
        if (last && launch->detail)
            json_array_append_new(json_object_get(launch->detail, "warmup"),
                                  json_sprintf("%.2f %.4g", sample.seconds,
                                               (sample.operations - last->operations) /
                                                   (sample.seconds - last->seconds)));
        watch->steps = mark.steps;
        watch->history = memory_grow(watch->history, watch->count, sizeof sample);
        watch->history[watch->count++] = sample;
    }
    return stage_check_timeout(stage, launch, watch->progressed_ns, "make progress", err);
}

/* With no core to spare, a worker that rests lets the JIT finish in about half the time. */
static void make_room_for_jit(struct launch *launch, const struct watch *watch)
{
    if (!launch->driver->rest || watch->count < 2 ||
        launch->plan->cores > launch->plan->workload.threads)
        return;
    const struct warmup_sample *last = &watch->history[watch->count - 1], *before = last - 1;
    double jit_cores =
        (last->jit_cpu_seconds - before->jit_cpu_seconds) / (last->seconds - before->seconds);
    launch->driver->rest(launch,
                         jit_cores > BACKLOGGED_JIT_CORES && last->seconds > EARLIEST_REST_SECONDS);
}

static bool run_until_steady(struct stage *stage, int64_t began_ns, bool *settled,
                             struct error *err)
{
    const struct timing *timing = &stage->trial->timing;
    double shortest_seconds =
        timing->shortest_warmup_seconds * (os_sees_threads ? 1 : UNSEEN_JIT_LENGTHENING);
    struct watch watches[2] = {0};
    bool ok = true;
    for (double next_sample = 0; ok;) {
        double seconds = (double)(os_monotonic_ns() - began_ns) / NS_PER_SECOND;
        bool out_of_time = seconds >= timing->longest_warmup_seconds;
        if (seconds >= next_sample || out_of_time) {
            next_sample = seconds * (1 + SAMPLE_SHARE) + SAMPLE_SECONDS;
            *settled = true;
            ok = !stage->trial->seating.profiler || pinning_confirm(stage, err);
            for (int i = 0; ok && i < stage->count; i++) {
                ok = take_sample(stage, stage->launches[i], &watches[i], began_ns, err);
                *settled &= has_settled(watches[i].history, watches[i].count);
                make_room_for_jit(stage->launches[i], &watches[i]);
            }
            if (out_of_time || (*settled && seconds >= shortest_seconds))
                break;
        }
        ok = ok && stage_step_alive(stage, "warming up", INT64_MAX, err);
    }
    for (int i = 0; i < stage->count; i++) {
        if (stage->launches[i]->driver->rest)
            stage->launches[i]->driver->rest(stage->launches[i], false);
        free(watches[i].history);
    }
    return ok;
}

static bool await_first_step(struct stage *stage, int64_t began_ns, struct error *err)
{
    for (int i = 0; i < stage->count; i++)
        while (launch_mark(stage->launches[i]).operations == 0)
            if (!stage_step_alive(stage, "warming up", INT64_MAX, err) ||
                !stage_check_timeout(stage, stage->launches[i], began_ns, "make progress", err))
                return false;
    return true;
}

bool warm_up(struct stage *stage, double fewest_operations, struct warmup *out, struct error *err)
{
    if (!await_ready(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        if (launch->driver->begin && !launch->driver->begin(launch, err))
            return launch_blame(launch, err);
    }
    for (int i = 0; i < stage->count; i++)
        if (!attach_profiler(stage, stage->launches[i], err))
            return false;
    int64_t began_ns = os_monotonic_ns();
    if (!run_until_steady(stage, began_ns, &out->settled, err) ||
        !await_first_step(stage, began_ns, err))
        return false;

    out->operations = fewest_operations;
    for (int i = 0; i < stage->count; i++)
        out->operations = fmax(out->operations, launch_mark(stage->launches[i]).operations);
    /* A side under half as fast never draws level, and is not waited for. */
    int64_t give_up_ns = 2 * os_monotonic_ns() - began_ns;
    for (int i = 0; i < stage->count; i++)
        while (launch_mark(stage->launches[i]).operations < out->operations &&
               os_monotonic_ns() < give_up_ns)
            if (!stage_step_alive(stage, "warming up", INT64_MAX, err))
                return false;
    out->seconds = (double)(os_monotonic_ns() - began_ns) / NS_PER_SECOND;
    return true;
}
