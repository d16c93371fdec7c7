#include "measure/window.h"

#include <math.h>

#include "base/units.h"

/* A step that would end closer than this to a block's end is not worth two swaps. */
#define NEAR_ENOUGH_NS NS_PER_MS

double window_cost(const struct comparison_plan *plan, struct mark from, struct mark to)
{
    int64_t spent_ns = plan_judges_cpu(plan) ? to.cpu_ns - from.cpu_ns : to.wall_ns - from.wall_ns;
    return (double)spent_ns / NS_PER_SECOND / (double)(to.operations - from.operations);
}

static bool prepare(struct stage *stage, struct error *err)
{
    if (stage->swapper)
        swapper_find_busy_threads(stage->swapper);
    if (!stage_confirm_binding(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++)
        observation_open_window(stage->launches[i]->observation);
    /* That work held up one side alone. A short step puts it outside the window, and its last swap
     * brings both sides' CPU clocks up to date. */
    return stage_step_alive(stage, "timing", os_monotonic_ns(), err);
}

static bool run_blocks(struct stage *stage, struct window *window, struct error *err)
{
    const struct trial *trial = stage->trial;
    for (int i = 0; i < stage->count; i++)
        stage->launches[i]->opened = stage->launches[i]->closed = launch_mark(stage->launches[i]);
    int64_t began_ns = os_monotonic_ns();
    double length_ns = trial->timing.window_seconds * NS_PER_SECOND;
    int64_t end_ns = began_ns + (int64_t)length_ns;
    for (int block = 0; block < WINDOW_BLOCKS; block++) {
        int64_t block_end_ns = began_ns + (int64_t)(length_ns * (block + 1) / WINDOW_BLOCKS);
        do
            if (!stage_step_alive(stage, "timing", end_ns, err))
                return false;
        while (os_monotonic_ns() < block_end_ns - NEAR_ENOUGH_NS);
        for (int i = 0; i < stage->count; i++) {
            struct launch *launch = stage->launches[i];
            struct mark mark = launch_mark(launch);
            window->log_costs[launch->side][block] =
                log(window_cost(trial->plan, launch->closed, mark));
            launch->closed = mark;
        }
    }
    return true;
}

static bool check_exits(struct stage *stage, struct error *err)
{
    for (int i = 0; i < stage->count; i++)
        if (!launch_check_exit(stage->launches[i], err))
            return false;
    return true;
}

static bool stop_work(struct stage *stage, struct error *err)
{
    for (int i = 0; i < stage->count; i++) {
        stage->launches[i]->stopped_ns = os_monotonic_ns();
        os_process_close_input(&stage->launches[i]->process);
    }
    if (!stage_await_exit(stage, "stopping", err) || !check_exits(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        if (launch->closed.operations == launch->opened.operations) {
            error_set(err, "it finished no operation inside the window; make the window longer");
            return launch_blame(launch, err);
        }
    }
    return true;
}

bool window_time_steady(struct stage *stage, struct window *window, struct error *err)
{
    int64_t idle_before_ns = stage_idle_ns(stage), began_ns = os_monotonic_ns();
    int64_t gaps_before_ns = swapper_gaps_ns(stage->swapper);
    if (!prepare(stage, err))
        return false;
    int64_t swaps_before = stage->swaps;
    if (!run_blocks(stage, window, err))
        return false;
    window->swaps = stage->swaps - swaps_before;
    for (int i = 0; i < stage->count; i++)
        observation_close_window(stage->launches[i]->observation);

    double idle_ns = (double)(stage_idle_ns(stage) - idle_before_ns);
    double offered_ns =
        (double)(os_monotonic_ns() - began_ns) * stage->count * stage->trial->plan->cores;
    window->idle_share = idle_before_ns < 0 ? NAN : idle_ns / offered_ns;
    window->gap_share = (double)(swapper_gaps_ns(stage->swapper) - gaps_before_ns) / offered_ns;
    return stage_confirm_binding(stage, err) && stop_work(stage, err);
}

void window_open_whole(struct launch *launch)
{
    observation_open_window(launch->observation);
    os_process_close_input(&launch->process);
    launch->opened.epoch_ns = os_epoch_ns();
}

bool window_time_whole(struct stage *stage, const char *phase, struct error *err)
{
    if (!stage_await_exit(stage, phase, err))
        return false;
    for (int i = 0; i < stage->count; i++)
        observation_close_window(stage->launches[i]->observation);
    if (!check_exits(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        launch->opened.wall_ns = launch->process.started_ns;
        launch->closed = (struct mark){.wall_ns = launch->process.exited_ns,
                                       .epoch_ns = os_epoch_ns(),
                                       .cpu_ns = launch->process.usage.cpu_ns,
                                       .operations = 1};
    }
    return true;
}
