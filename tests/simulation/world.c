#include "world.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/launch.h"

#define START_NS (200 * NS_PER_MS)
#define DRIFT_SECONDS 3.0
#define OPERATIONS_PER_SECOND 1e6
/* Of a JIT that has just begun; it falls twentyfold over the warm-up. */
#define FIRST_JIT_SHARE 0.4

struct launch {
    const struct arm *arm;
    struct launch_status status;
    size_t set;
    bool is_working;
    double own_cost;
    double age_seconds, operations, cpu_seconds, jit_seconds;
};

static struct world world;
static struct random dice;
static int64_t now_ns;
static double drifts[WORLD_SETS];

void world_begin(struct world settings, uint64_t seed)
{
    world = settings;
    dice = (struct random){seed};
    now_ns = NS_PER_SECOND;
    for (int set = 0; set < WORLD_SETS; set++)
        drifts[set] = world.drift_spread * random_normal(&dice);
}

/* With a standard deviation of 1. Many of them add up to a normal one, and cost far less. */
static double small_noise(void)
{
    return (random_unit(&dice) - 0.5) * sqrt(12);
}

static void work(struct launch *launch, double seconds)
{
    double coldness = exp(-3 * launch->age_seconds / world.warmup_seconds);
    double jit_seconds = seconds * FIRST_JIT_SHARE * coldness;
    double cost = launch->own_cost + drifts[launch->set] + coldness * coldness +
                  (launch->arm->profiler.adds_something ? world.cost : 0);
    launch->operations +=
        OPERATIONS_PER_SECOND * exp(-cost) *
        (seconds - jit_seconds + world.second_spread * sqrt(seconds) * small_noise());
    launch->age_seconds += seconds;
    launch->cpu_seconds += seconds;
    launch->jit_seconds += jit_seconds;
}

void launch_wait(struct launch *const *launches, size_t count, int64_t deadline_ns)
{
    deadline_ns = deadline_ns > now_ns ? deadline_ns : now_ns + NS_PER_MS / 10;
    double seconds = (double)(deadline_ns - now_ns) / NS_PER_SECOND;
    now_ns = deadline_ns;
    for (size_t set = 0; set < count; set++)
        drifts[set] += -drifts[set] * seconds / DRIFT_SECONDS +
                       world.drift_spread * sqrt(2 * seconds / DRIFT_SECONDS) * small_noise();
    for (size_t i = 0; i < count; i++)
        if (launches[i]->is_working)
            work(launches[i], seconds);
}

int64_t launch_clock_ns(void)
{
    return now_ns;
}

bool launch_interrupted(void)
{
    return false;
}

bool launch_shows_threads(void)
{
    return true;
}

struct launch *launch_create(const struct launch_order *order)
{
    struct launch *launch = memory_new(1, sizeof *launch);
    launch->arm = order->arm;
    launch->own_cost = world.launch_spread * world.launch_noise(&dice);
    return launch;
}

void launch_destroy(struct launch *launch)
{
    free(launch);
}

struct launch_status launch_status(const struct launch *launch)
{
    return launch->status;
}

bool launch_prepare(struct launch *launch, size_t set, struct error *err)
{
    launch->set = set;
    return true;
}

void launch_start(struct launch *launch)
{
    launch->status.started_ns = now_ns;
}

bool launch_follow(struct launch *launch, bool must_live, struct error *err)
{
    if (!launch->status.ready_ns && now_ns >= launch->status.started_ns + START_NS)
        launch->status.ready_ns = now_ns;
    return true;
}

bool launch_begin(struct launch *launch, struct error *err)
{
    return launch->is_working = true;
}

void launch_rest(struct launch *launch, bool rests)
{
}

struct mark launch_mark(const struct launch *launch)
{
    return (struct mark){.wall_ns = now_ns,
                         .cpu_ns = (int64_t)(launch->cpu_seconds * NS_PER_SECOND),
                         .operations = launch->operations};
}

struct thread_times launch_thread_times(struct launch *launch)
{
    return (struct thread_times){.jit_ns = (int64_t)(launch->jit_seconds * NS_PER_SECOND)};
}

int64_t launch_idle_ns(const struct launch *launch)
{
    return 0;
}

bool launch_confirm_seat(struct launch *launch, struct error *err)
{
    return true;
}

struct rotation launch_rotate(struct launch *const *launches, size_t count)
{
    for (size_t i = 0; i < count; i++)
        launches[i]->set = (launches[i]->set + 1) % count;
    return (struct rotation){.at_ns = now_ns, .threads = 50 * count};
}

void launch_open_timing(struct launch *launch)
{
}

void launch_close_timing(struct launch *launch)
{
}

void launch_stop(struct launch *launch)
{
    launch->is_working = false;
    launch->status.exited_ns = now_ns;
}

bool launch_check_exit(struct launch *launch, struct error *err)
{
    return true;
}

bool launch_mark_life(struct launch *launch, struct mark *opened, struct mark *closed,
                      struct error *err)
{
    return error_set(err, "a made-up JVM never exits by itself");
}

bool launch_record(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    record->window_seconds = mark_seconds(opened, closed);
    mark_add_readings(opened, closed, launch->arm->cores, &record->readings);
    return true;
}

bool launch_blame(struct launch *launch, struct error *err)
{
    launch->status.failed = true;
    return false;
}

struct failure launch_failure(const struct launch *launch, const char *reason)
{
    return (struct failure){text_copy(reason)};
}
