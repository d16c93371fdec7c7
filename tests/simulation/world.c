#include "world.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/launch.h"

#define START_NS (200 * NS_PER_MS)
#define DRIFT_SECONDS 3.0
#define NEIGHBOUR_SECONDS 2.0
#define OPERATIONS_PER_SECOND 1e6
/* Of a JIT that has just begun; it falls twentyfold over the warm-up. */
#define FIRST_JIT_SHARE 0.4
/* Of what a server did while it warmed up. */
#define PACED_SHARE 0.1

struct launch {
    const struct arm *arm;
    struct launch_status status;
    size_t set;
    bool is_working, is_held, is_loaded, is_running, is_paced;
    int64_t held_ns;
    double own_cost;
    double age_seconds, operations, cpu_seconds, jit_seconds, asleep_seconds;
};

static struct world world;
static struct random dice;
static int64_t now_ns;
static double drifts[WORLD_SETS], idle_seconds[WORLD_SETS];
static size_t neighbours_set; /* past the last while it rests */

void world_begin(struct world settings, uint64_t seed)
{
    world = settings;
    dice = (struct random){seed};
    now_ns = NS_PER_SECOND;
    neighbours_set = WORLD_SETS;
    for (int set = 0; set < WORLD_SETS; set++)
        drifts[set] = world.drift_spread * random_normal(&dice);
}

/* With a standard deviation of 1. Many of them add up to a normal one, and cost far less. */
static double small_noise(void)
{
    return (random_unit(&dice) - 0.5) * sqrt(12);
}

static double blocked_until(double age_seconds)
{
    double period = world.burst_period_seconds;
    if (period == 0)
        return world.blocked_share * age_seconds;
    double length = world.blocked_share * period;
    return floor(age_seconds / period) * length +
           fmax(0, fmod(age_seconds, period) - period + length);
}

static void work(struct launch *launch, double seconds)
{
    double age = launch->age_seconds, coldness = exp(-3 * age / world.warmup_seconds);
    double asleep = launch->is_running * (blocked_until(age + seconds) - blocked_until(age));
    bool shares_core = launch->set == neighbours_set;
    double cpu = fmax(0, seconds - asleep) / (1 + shares_core),
           jit = cpu * FIRST_JIT_SHARE * coldness;
    launch->own_cost += world.walk_spread * sqrt(seconds) * small_noise();
    double cost = launch->own_cost + drifts[launch->set] + coldness * coldness +
                  (launch->is_running ? world.cost : launch->is_loaded * world.loaded_cost);
    launch->operations += OPERATIONS_PER_SECOND * exp(-cost) *
                          (launch->is_paced ? PACED_SHARE : 1) *
                          (cpu - jit + world.second_spread * sqrt(cpu) * small_noise());
    launch->age_seconds += seconds;
    launch->cpu_seconds += cpu;
    launch->jit_seconds += jit;
    launch->asleep_seconds += asleep;
    idle_seconds[launch->set] += shares_core ? 0 : asleep;
}

void launch_wait(struct launch *const *launches, size_t count, int64_t deadline_ns)
{
    deadline_ns = deadline_ns > now_ns ? deadline_ns : now_ns + NS_PER_MS / 10;
    double seconds = (double)(deadline_ns - now_ns) / NS_PER_SECOND;
    now_ns = deadline_ns;
    if (world.has_neighbour && random_unit(&dice) < seconds / NEIGHBOUR_SECONDS)
        neighbours_set = neighbours_set == WORLD_SETS ? random_below(&dice, count) : WORLD_SETS;
    for (size_t set = 0; set < count; set++)
        drifts[set] += -drifts[set] * seconds / DRIFT_SECONDS +
                       world.drift_spread * sqrt(2 * seconds / DRIFT_SECONDS) * small_noise();
    for (size_t i = 0; i < count; i++)
        if (launches[i]->is_held)
            launches[i]->held_ns += (int64_t)(seconds * NS_PER_SECOND);
        else if (launches[i]->is_working)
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

int launch_continuations(void)
{
    return 0;
}

bool launch_shows_threads(void)
{
    return true;
}

struct launch *launch_create(const struct launch_order *order)
{
    struct launch *launch = memory_new(1, sizeof *launch);
    launch->arm = order->arm;
    launch->is_loaded = launch->is_running = order->arm->profiler.adds_something && !order->trades;
    launch->own_cost = world.launch_spread * world.launch_noise(&dice);
    return launch;
}

void launch_destroy(struct launch *launch)
{
    free(launch);
}

struct launch_status launch_status(const struct launch *launch)
{
    struct launch_status status = launch->status;
    status.is_ready_to_time = true;
    return status;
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

void launch_make_room(struct launch *launch, bool is_needed)
{
}

struct mark launch_mark(const struct launch *launch)
{
    return (struct mark){.wall_ns = now_ns,
                         .held_ns = launch->held_ns,
                         .cpu_ns = (int64_t)(launch->cpu_seconds * NS_PER_SECOND),
                         .operations = launch->operations};
}

struct mark launch_mark_exactly(struct launch *launch)
{
    return launch_mark(launch);
}

struct thread_times launch_thread_times(struct launch *launch, struct mark now)
{
    return (struct thread_times){launch->age_seconds, launch->cpu_seconds - launch->jit_seconds,
                                 launch->jit_seconds, launch->asleep_seconds};
}

struct core_times launch_core_times(const struct launch *launch)
{
    return (struct core_times){idle_seconds[launch->set]};
}

void launch_hold(struct launch *launch, bool held)
{
    launch->is_held = held;
}

bool launch_start_profiler(struct launch *launch, struct error *err)
{
    return launch->is_loaded = launch->is_running = true;
}

bool launch_stop_profiler(struct launch *launch, struct mark opened, struct mark closed,
                          struct launch_record *record, struct error *err)
{
    launch->is_running = false;
    return true;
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

void launch_probe_warm(struct launch *launch)
{
}

void launch_open_timing(struct launch *launch)
{
    launch->is_paced = launch->arm->workload.load.count;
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
                      struct warmup_history *history, struct error *err)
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
