/* The kernel gives each thread's time on a CPU and on a run queue, and the rest is sleep. The time
 * on a queue is not taken for other programs' doing, since a worker also waits behind its own JVM's
 * threads. It only separates sleep from being kept waiting. */
#include "collectors/live/census.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/thread_roles.h"
#include "os/os.h"

#define WORKER_SHARE_OF_BUSIEST 0.25
/* A worker that hardly ran may have waited many times as long. */
#define MOST_STRETCH 3
/* More would take so long that a glance gained nothing. */
#define MOST_GLANCED_AT 8

struct thread {
    pid_t id;
    int64_t run_ns, wait_ns, sleeps;
    char name[OS_THREAD_NAME_SIZE];
    /* Since the last census: */
    double ran_seconds, awake_seconds;
    enum thread_role role;
    bool is_worker, stayed_awake;
    struct glance {
        bool was_taken;
        int64_t run_ns, wait_ns;
    } glance;
};

struct census {
    const struct arm *arm;
    struct thread *threads; /* by id */
    size_t count;
    struct mark last;
    struct thread_times totals;
};

struct census *census_create(const struct arm *arm)
{
    struct census *census = memory_new(1, sizeof *census);
    census->arm = arm;
    census->threads = memory_new(1, sizeof *census->threads);
    return census;
}

void census_destroy(struct census *census)
{
    free(census->threads);
    free(census);
}

static int compare_ids(const void *left, const void *right)
{
    return ((const struct thread *)left)->id - ((const struct thread *)right)->id;
}

static bool read_thread(const struct census *census, pid_t pid, struct thread *thread)
{
    const struct thread *known =
        bsearch(thread, census->threads, census->count, sizeof *thread, compare_ids);
    struct thread before = known ? *known : (struct thread){0};
    thread->run_ns = before.glance.run_ns;
    thread->wait_ns = before.glance.wait_ns;
    if (!before.glance.was_taken &&
        !os_thread_times(pid, thread->id, &thread->run_ns, &thread->wait_ns))
        return false;
    thread->ran_seconds = (double)(thread->run_ns - before.run_ns) / NS_PER_SECOND;
    thread->awake_seconds =
        thread->ran_seconds + (double)(thread->wait_ns - before.wait_ns) / NS_PER_SECOND;
    thread->sleeps =
        before.is_worker && census->arm->workload.threads ? os_thread_sleeps(pid, thread->id) : -1;
    thread->stayed_awake = thread->sleeps >= 0 && thread->sleeps == before.sleeps;
    memcpy(thread->name, before.name, sizeof thread->name);
    /* A thread that has not run cannot have renamed itself. */
    return (known && thread->ran_seconds == 0) || os_thread_name(pid, thread->id, thread->name);
}

void census_glance(struct census *census, pid_t pid)
{
    int left = MOST_GLANCED_AT;
    for (struct thread *one = census->threads; one < census->threads + census->count; one++)
        one->glance.was_taken =
            one->is_worker && left-- > 0 &&
            os_thread_times(pid, one->id, &one->glance.run_ns, &one->glance.wait_ns);
}

static void read_threads(struct census *census, pid_t pid)
{
    pid_t *ids;
    size_t listed = os_list_threads(pid, &ids), count = 0;
    struct thread *threads = memory_new(listed + 1, sizeof *threads);
    int java_threads = 0;
    for (size_t i = 0; i < listed; i++) {
        struct thread *thread = &threads[count];
        thread->id = ids[i];
        if (!read_thread(census, pid, thread))
            continue;
        /* A user's class runs in tare's own workers. */
        thread->role = census->arm->workload.command.count
                           ? thread_role_in_users_program(thread->name, java_threads)
                           : thread_role_of(thread->name, java_threads);
        java_threads += strcmp(thread->name, "java") == 0;
        count++;
    }
    qsort(threads, count, sizeof *threads, compare_ids);
    free(census->threads);
    census->threads = threads;
    census->count = count;
    free(ids);
}

struct split {
    double workers, workers_ran, workers_awake;
    bool has_sleeper;
    double jit, refinement;
    double pauses_ran, pause_leader_ran, busiest_pause_worker_ran;
};

static struct split split_by_role(struct census *census)
{
    const struct thread *end = census->threads + census->count;
    struct split split = {0};
    double busiest = 0;
    for (const struct thread *one = census->threads; one < end; one++)
        busiest = one->role == ROLE_APPLICATION ? fmax(busiest, one->ran_seconds) : busiest;
    for (struct thread *one = census->threads; one < end; one++) {
        one->is_worker =
            one->role == ROLE_APPLICATION && one->ran_seconds >= WORKER_SHARE_OF_BUSIEST * busiest;
        if (one->is_worker) {
            split.workers++;
            split.has_sleeper |= !one->stayed_awake;
            split.workers_ran += one->ran_seconds;
            split.workers_awake += one->awake_seconds;
        }
        split.jit += one->role == ROLE_JIT ? one->ran_seconds : 0;
        split.refinement += thread_refines_cards(one->name) ? one->ran_seconds : 0;
        enum pause_part part = thread_part_in_pauses(one->name);
        split.pauses_ran += part != PAUSE_NO_PART ? one->ran_seconds : 0;
        split.pause_leader_ran += part == PAUSE_LEADER ? one->ran_seconds : 0;
        if (part == PAUSE_WORKER)
            split.busiest_pause_worker_ran = fmax(split.busiest_pause_worker_ran, one->ran_seconds);
    }
    return split;
}

/* On a quiet machine. Their threads' waits say nothing: they wait for each other, and the VM thread
 * also behind a worker that runs on. */
static double seconds_of_pauses(const struct split *split, double cores)
{
    return fmax(split->pause_leader_ran + split->busiest_pause_worker_ran,
                split->pauses_ran / cores);
}

static void add_since_last(struct census *census, struct mark now)
{
    struct thread_times *totals = &census->totals;
    struct split split = split_by_role(census);
    double cores = census->arm->cores, seconds = mark_seconds(census->last, now);
    double paused = seconds_of_pauses(&split, cores);
    double working = mark_cpu_seconds(census->last, now) - split.jit;
    /* With a core to spare, the JVM's other threads do not hold the workers up. */
    bool has_spare_core = census->arm->workload.threads < cores;
    totals->seconds += seconds;
    totals->jit_seconds += split.jit / cores;
    totals->refinement_seconds += split.refinement / cores;
    if (!split.workers) {
        totals->asleep_seconds += seconds;
        return;
    }
    totals->busy_seconds +=
        has_spare_core ? split.workers_ran / split.workers + paused : working / cores;
    /* Other work is taken to stretch a pause as much as it does the workers' time. */
    double waited = split.workers_awake - split.workers_ran;
    paused *= 1 + (split.workers_ran > 0 ? fmin(waited / split.workers_ran, MOST_STRETCH) : 0);
    totals->asleep_seconds += seconds - split.workers_awake / split.workers - paused;
    totals->paused_seconds += paused;
    totals->sleepless_seconds += split.has_sleeper ? 0 : seconds;
    if (!has_spare_core)
        totals->beside_seconds += (working - split.workers_ran - split.pauses_ran) / cores;
}

struct thread_times census_take(struct census *census, pid_t pid, struct mark now)
{
    read_threads(census, pid);
    if (!census->count)
        return (struct thread_times){NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    if (census->last.wall_ns)
        add_since_last(census, now);
    census->last = now;
    return census->totals;
}
