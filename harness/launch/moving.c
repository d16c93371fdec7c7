/* With no core to spare, tare runs on set 0 and takes its time from whichever launch is there. That
 * is each in turn, so the order of a rotation is chosen to cost each the same:
 *
 *   1. Idle threads of all. This is most of the work, and the only part that depends on how many
 *      threads a launch has, but meanwhile the busy threads stay where they are.
 *   2. Busy threads of the launch on set 0, which tare has just pre-empted.
 *   3. Busy threads of the others. Only between 2 and 3 do launches share a core. */
#include "launch/moving.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/thread_roles.h"
#include "launch/seats.h"
#include "os/tree.h"

#define BUSY_SHARE_OF_BUSIEST 0.25

struct thread_list {
    pid_t *all, *busy; /* the second is sorted */
    size_t count, busy_count;
    size_t own_count; /* of all, those that are the JVM's */
    pid_t *helpers;   /* processes that it has started */
    size_t helper_count;
    bool is_stale;
};

struct thread_list *thread_list_create(void)
{
    return memory_new(1, sizeof(struct thread_list));
}

void thread_list_destroy(struct thread_list *list)
{
    free(list->all);
    free(list->busy);
    free(list->helpers);
    free(list);
}

static const struct seating *seating_of(const struct launch *launch)
{
    return &launch->order.seats->by_arm[launch->order.side];
}

static int compare_ids(const void *left, const void *right)
{
    return *(const pid_t *)left - *(const pid_t *)right;
}

void moving_find_busy_threads(struct launch *launch)
{
    struct thread_list *list = launch->threads;
    pid_t pid = launch->jvm.process.pid;
    free(list->busy);
    size_t count = os_list_threads(pid, &list->busy);
    int64_t *cpu_ns = memory_new(count + 1, sizeof *cpu_ns), busiest_ns = 0;
    for (size_t i = 0; i < count; i++) {
        cpu_ns[i] = os_thread_cpu_ns(pid, list->busy[i]);
        busiest_ns = cpu_ns[i] > busiest_ns ? cpu_ns[i] : busiest_ns;
    }
    list->busy_count = 0;
    for (size_t i = 0; i < count; i++)
        if ((double)cpu_ns[i] >= BUSY_SHARE_OF_BUSIEST * (double)busiest_ns)
            list->busy[list->busy_count++] = list->busy[i];
    if (list->busy_count)
        qsort(list->busy, list->busy_count, sizeof *list->busy, compare_ids);
    free(cpu_ns);
}

/* Listing costs more than moving. A new thread changes the count, unless another has ended, and
 * then the next move of that one fails. */
static void update_list(struct launch *launch)
{
    struct thread_list *list = launch->threads;
    if (!list->is_stale && os_thread_count(launch->jvm.process.pid) == list->own_count)
        return;
    free(list->all);
    list->count = list->own_count = os_list_threads(launch->jvm.process.pid, &list->all);
    if (list->helper_count)
        moving_find_helpers(launch);
    for (size_t i = 0; i < list->helper_count; i++) {
        pid_t *more;
        if (list->helpers[i] == launch->jvm.process.pid)
            continue;
        size_t count = os_list_threads(list->helpers[i], &more);
        list->all = memory_resize(list->all, list->count + count + 1, sizeof *more);
        for (size_t k = 0; k < count; k++)
            list->all[list->count++] = more[k];
        free(more);
    }
    list->is_stale = false;
}

static void move_threads(struct launch *launch, size_t set, bool busy)
{
    struct thread_list *list = launch->threads;
    if (launch->borrows_cores)
        return;
    for (const pid_t *thread = list->all; thread < list->all + list->count; thread++) {
        bool is_busy = list->busy_count &&
                       bsearch(thread, list->busy, list->busy_count, sizeof *thread, compare_ids);
        if (is_busy == busy)
            list->is_stale |= !placement_move_thread(launch->order.seats->placement, *thread,
                                                     seating_of(launch)->sets[set]);
    }
}

struct rotation launch_rotate(struct launch *const *launches, size_t count)
{
    struct rotation rotation = {0};
    size_t first = 0;
    for (size_t i = 0; i < count; i++)
        first = launches[i]->set == 0 ? i : first;
    for (size_t i = 0; i < count; i++) {
        struct launch *launch = launches[(first + i) % count];
        launch->set = (launch->set + 1) % count;
        update_list(launch);
        move_threads(launch, launch->set, false);
        rotation.threads += launch->threads->count;
    }
    for (size_t i = 0; i < count; i++) {
        struct launch *launch = launches[(first + i) % count];
        /* The last to arrive may keep tare off its core for a whole tick. */
        rotation.at_ns = os_monotonic_ns();
        move_threads(launch, launch->set, true);
    }
    rotation.gap_ns = os_monotonic_ns() - rotation.at_ns;
    return rotation;
}

bool moving_take_seat(struct launch *launch, struct error *err)
{
    return placement_bind_process(launch->order.seats->placement, launch->jvm.process.pid,
                                  seating_of(launch)->sets[launch->set], err);
}

bool moving_has_spare_cores(const struct launch *launch)
{
    const struct seating *seating = seating_of(launch);
    return strcmp(launch->order.arm->placement, "auto") == 0 && !seating->profiler &&
           !hwloc_bitmap_isincluded(seating->harness, seating->sets[0]);
}

bool moving_spread_out(struct launch *launch, struct error *err)
{
    if (!moving_has_spare_cores(launch))
        return true;
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    hwloc_bitmap_or(cpus, seating_of(launch)->sets[launch->set], seating_of(launch)->harness);
    bool ok =
        placement_bind_process(launch->order.seats->placement, launch->jvm.process.pid, cpus, err);
    hwloc_bitmap_free(cpus);
    return ok;
}

/* A move that fails only slows the warm-up, since the seat is confirmed before any timing. */
void moving_borrow_cores(struct launch *launch, bool borrows)
{
    if (borrows != launch->borrows_cores)
        (borrows ? moving_spread_out : moving_take_seat)(launch, &(struct error){0});
    launch->borrows_cores = borrows;
}

static bool set_profiler_apart(struct launch *launch, struct error *err)
{
    const struct seating *seating = seating_of(launch);
    pid_t pid = launch->jvm.process.pid, *threads;
    size_t count = os_list_threads(pid, &threads);
    bool ok = true;
    int java_threads = 0;
    launch->threads_set_apart = 0;
    for (size_t i = 0; ok && i < count; i++) {
        char name[OS_THREAD_NAME_SIZE];
        if (!os_thread_name(pid, threads[i], name))
            continue;
        bool is_profilers = thread_role_of(name, java_threads) == ROLE_PROFILER;
        java_threads += strcmp(name, "java") == 0;
        launch->threads_set_apart += is_profilers;
        ok = placement_bind_thread(launch->order.seats->placement, threads[i],
                                   is_profilers ? seating->profiler : seating->sets[0], err);
    }
    free(threads);
    return ok;
}

bool launch_confirm_seat(struct launch *launch, struct error *err)
{
    const struct seating *seating = seating_of(launch);
    /* A thread born during a rotation has its parent's old set until the next one. */
    bool ok = seating->profiler
                  ? set_profiler_apart(launch, err)
                  : placement_is_bound(launch->order.seats->placement, launch->jvm.process.pid,
                                       seating->sets[launch->set]) ||
                        moving_take_seat(launch, err);
    return ok || launch_blame(launch, err);
}

struct core_times launch_core_times(const struct launch *launch)
{
    struct core_times total = {0};
    hwloc_const_bitmap_t cpus = seating_of(launch)->sets[launch->set];
    for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu)) {
        int64_t idle_ns, stolen_ns;
        if (!os_cpu_times((unsigned)cpu, &idle_ns, &stolen_ns))
            return (struct core_times){NAN, NAN};
        total.idle_seconds += (double)idle_ns / NS_PER_SECOND;
        total.stolen_seconds += (double)stolen_ns / NS_PER_SECOND;
    }
    return total;
}

void moving_find_helpers(struct launch *launch)
{
    struct thread_list *list = launch->threads;
    size_t before = list->helper_count;
    free(list->helpers);
    list->helper_count = os_descendants(launch->jvm.process.root, &list->helpers);
    list->is_stale |= before || list->helper_count;
}

int64_t moving_tree_cpu_ns(const struct launch *launch)
{
    pid_t *helpers = NULL, pid = launch->jvm.process.root;
    int64_t total_ns = os_process_cpu_ns(pid);
    if (total_ns < 0)
        return total_ns;
    /* Listing them takes so long that the clock would be stale. A new one counts from the next
     * mark. */
    bool has_helpers = launch->threads->helper_count || launch->workload->is_wrapped;
    size_t count = has_helpers ? os_descendants(pid, &helpers) : 0;
    for (size_t i = 0; i < count; i++) {
        int64_t own_ns = os_process_cpu_ns(helpers[i]);
        total_ns += own_ns < 0 ? 0 : own_ns + os_process_children_cpu_ns(helpers[i]);
    }
    free(helpers);
    return total_ns + os_process_children_cpu_ns(pid);
}

void moving_hold(struct launch *launch, bool held)
{
    const struct thread_list *list = launch->threads;
    /* Where its helpers cannot be listed, its process group stands for them. */
    pid_t root = os_sees_threads ? launch->jvm.process.root : -launch->jvm.process.root;
    /* While their parent is stopped, it cannot reap them, so their numbers stay theirs. */
    if (held) {
        kill(root, SIGSTOP);
        moving_find_helpers(launch);
    }
    for (size_t i = list->helper_count; i-- > 0;)
        kill(list->helpers[i], held ? SIGSTOP : SIGCONT);
    if (!held)
        kill(root, SIGCONT);
}
