#include "measure/window.h"

#include <math.h>

#include "base/units.h"
#include "measure/driver.h"
#include "measure/helper.h"
#include "measure/pinning.h"

/* A step that would end closer than this to a block's end is not worth two swaps. */
#define NEAR_ENOUGH_NS NS_PER_MS
#define FEWEST_STEPS 3

double window_cost(const struct comparison_plan *plan, struct mark from, struct mark to)
{
    return plan_judges_cpu(plan) ? mark_cpu_seconds_per_operation(from, to)
                                 : mark_seconds_per_operation(from, to);
}

static bool prepare(struct stage *stage, struct error *err)
{
    if (stage->swapper)
        swapper_find_busy_threads(stage->swapper);
    if (!pinning_confirm(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++)
        evidence_open_window(&stage->launches[i]->evidence);
    for (int i = 0; i < stage->count; i++)
        observation_open_window(stage->launches[i]->observation);
    for (int i = 0; i < stage->count; i++)
        if (stage->launches[i]->driver->open_window)
            stage->launches[i]->driver->open_window(stage->launches[i]);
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
    for (int i = 0; i < stage->count; i++)
        length_ns = fmax(length_ns, FEWEST_STEPS * (double)stage->launches[i]->opened.last_step_ns);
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

/* A step may turn out far longer than those before it. */
static bool await_whole_steps(struct stage *stage, struct error *err)
{
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        while (launch->closed.steps.count &&
               launch->closed.steps.count - launch->opened.steps.count < FEWEST_STEPS) {
            if (!stage_step_alive(stage, "timing", INT64_MAX, err) ||
                !stage_check_timeout(stage, launch, launch->closed.steps.wall_ns, "make progress",
                                     err))
                return false;
            for (int k = 0; k < stage->count; k++)
                stage->launches[k]->closed = launch_mark(stage->launches[k]);
        }
    }
    return true;
}

static bool await_helpers(struct stage *stage, struct error *err)
{
    int64_t began_ns = os_monotonic_ns();
    for (int i = 0; i < stage->count; i++)
        while (helper_is_running(stage->launches[i]))
            if (!stage_step_alive(stage, "stopping", INT64_MAX, err) ||
                !stage_check_timeout(stage, stage->launches[i], began_ns, "finish its load", err))
                return false;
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
    if (!await_helpers(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++)
        launch_stop(stage->launches[i]);
    if (!stage_await_exit(stage, "stopping", err) || !check_exits(stage, err))
        return false;
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        if (launch->closed.operations <= launch->opened.operations) {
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
    if (!run_blocks(stage, window, err) || !await_whole_steps(stage, err))
        return false;
    window->swaps = stage->swaps - swaps_before;
    for (int i = 0; i < stage->count; i++)
        if (stage->launches[i]->driver->close_window)
            stage->launches[i]->driver->close_window(stage->launches[i]);
    for (int i = 0; i < stage->count; i++)
        observation_close_window(stage->launches[i]->observation);

    double idle_ns = (double)(stage_idle_ns(stage) - idle_before_ns);
    double offered_ns =
        (double)(os_monotonic_ns() - began_ns) * stage->count * stage->trial->plan->cores;
    window->idle_share = idle_before_ns < 0 ? NAN : idle_ns / offered_ns;
    window->gap_share = (double)(swapper_gaps_ns(stage->swapper) - gaps_before_ns) / offered_ns;
    return pinning_confirm(stage, err) && stop_work(stage, err);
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
