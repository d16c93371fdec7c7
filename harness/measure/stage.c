#include "measure/stage.h"

#include "base/files.h"
#include "base/units.h"
#include "measure/driver.h"
#include "measure/helper.h"

#define LONE_STEP_NS (50 * NS_PER_MS)
/* A dwell lasts the period give or take this share, so that it cannot beat against a sampler. */
#define JITTER 0.25
#define DELAYS_AVERAGED 8
#define LONGEST_DELAY_NS (200 * NS_PER_MS)

bool stage_open(struct stage *stage, struct trial *trial, struct launch *const *launches, int count,
                struct error *err)
{
    *stage = (struct stage){.trial = trial, .count = count};
    int first_set = (int)random_below(&trial->random, (uint64_t)count);
    pid_t pids[2];
    for (int i = 0; i < count; i++) {
        int set = (first_set + i) % count;
        stage->launches[set] = launches[i];
        pids[set] = launches[i]->process.pid;
        if (!placement_bind_process(trial->placement, pids[set], trial->seating.sets[set], err))
            return false;
    }
    if (count == 2)
        stage->swapper = swapper_create(trial->placement, &trial->seating, pids);
    for (int i = 0; i < count; i++)
        os_process_start(&launches[i]->process);
    stage->swapped_ns = os_monotonic_ns();
    return true;
}

void stage_close(struct stage *stage)
{
    swapper_destroy(stage->swapper);
}

static bool all_exited(const struct stage *stage)
{
    for (int i = 0; i < stage->count; i++)
        if (!stage->launches[i]->process.exited_ns)
            return false;
    return true;
}

static void wait_until(struct stage *stage, int64_t deadline_ns)
{
    struct os_process *processes[4];
    size_t count = 0;
    for (int i = 0; i < stage->count; i++) {
        processes[count++] = &stage->launches[i]->process;
        if (helper_is_running(stage->launches[i]))
            processes[count++] = &stage->launches[i]->helper;
    }
    do
        os_wait(processes, count, deadline_ns);
    while (os_monotonic_ns() < deadline_ns && !all_exited(stage) && !os_interrupted());
}

/* Gives how long the sides really stayed. */
static int64_t dwell_and_swap(struct stage *stage, int64_t dwell_ns)
{
    int64_t since_ns = stage->swapped_ns, due_ns = since_ns + dwell_ns - stage->delay_ns;
    wait_until(stage, due_ns);
    stage->swapped_ns = swapper_swap(stage->swapper);
    stage->swaps++;
    int64_t delay_ns = stage->swapped_ns - due_ns;
    if (delay_ns >= 0 && delay_ns < NS_PER_MS)
        stage->delay_ns += (delay_ns - stage->delay_ns) / DELAYS_AVERAGED;
    return stage->swapped_ns - since_ns;
}

static void swap_twice(struct stage *stage, int64_t until_ns)
{
    double jitter = 1 + JITTER * (2 * random_unit(&stage->trial->random) - 1);
    int64_t dwell_ns = (int64_t)((double)swapper_period_ns(stage->swapper) * jitter);
    if (until_ns - stage->swapped_ns < 3 * dwell_ns)
        dwell_ns = (until_ns - stage->swapped_ns) / 2;
    int64_t first_ns = dwell_and_swap(stage, dwell_ns);
    /* The second half matches what the first really took, unless tare itself was stopped. */
    dwell_and_swap(stage, first_ns < dwell_ns + LONGEST_DELAY_NS ? first_ns : dwell_ns);
}

static bool stage_step(struct stage *stage, const char *phase, int64_t until_ns, struct error *err)
{
    stage->trial->tick(stage->trial->tick_context, phase);
    if (stage->swapper) {
        swap_twice(stage, until_ns);
    } else {
        int64_t step_end_ns = os_monotonic_ns() + LONE_STEP_NS;
        wait_until(stage, step_end_ns < until_ns ? step_end_ns : until_ns);
    }
    for (int i = 0; i < stage->count; i++)
        if (!files_check_output(stage->launches[i]->output_path, err))
            return launch_blame(stage->launches[i], err);
    return !os_interrupted() || error_set(err, "interrupted");
}

bool stage_step_alive(struct stage *stage, const char *phase, int64_t until_ns, struct error *err)
{
    if (!stage_step(stage, phase, until_ns, err))
        return false;
    for (int i = 0; i < stage->count; i++) {
        struct launch *launch = stage->launches[i];
        if (!launch->process.exited_ns)
            continue;
        if (launch_check_exit(launch, err)) {
            launch->exited_early = true;
            error_set(err, "it exited before it was told to");
            launch_blame(launch, err);
        }
        return false;
    }
    for (int i = 0; i < stage->count; i++)
        if (!stage->launches[i]->driver->poll(stage->launches[i], err))
            return launch_blame(stage->launches[i], err);
    return true;
}

bool stage_check_timeout(struct stage *stage, struct launch *launch, int64_t since_ns,
                         const char *expected, struct error *err)
{
    double limit = stage->trial->plan->timeout_seconds;
    if ((double)(os_monotonic_ns() - since_ns) < limit * NS_PER_SECOND)
        return true;
    error_set(err,
              "it did not %s within %s, so it was ended; if it is only slow, raise the timeout",
              expected, units_seconds(limit).text);
    return launch_blame(launch, err);
}

bool stage_await_exit(struct stage *stage, const char *phase, struct error *err)
{
    int64_t began_ns = os_monotonic_ns();
    while (!all_exited(stage)) {
        if (!stage_step(stage, phase, INT64_MAX, err))
            return false;
        for (int i = 0; i < stage->count; i++)
            if (!stage->launches[i]->process.exited_ns &&
                !stage_check_timeout(stage, stage->launches[i], began_ns, "exit", err))
                return false;
    }
    return true;
}

int64_t stage_idle_ns(const struct stage *stage)
{
    int64_t total_ns = 0;
    for (int set = 0; set < stage->count; set++) {
        hwloc_const_bitmap_t cpus = stage->trial->seating.sets[set];
        for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu)) {
            int64_t idle_ns = os_cpu_idle_ns((unsigned)cpu);
            if (idle_ns < 0)
                return -1;
            total_ns += idle_ns;
        }
    }
    return total_ns;
}
