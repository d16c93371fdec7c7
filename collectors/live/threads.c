/* Splits the window's CPU time by the role of the thread that used it, and counts context switches.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "collectors/live/collector.h"
#include "collectors/live/thread_roles.h"
#include "os/os.h"

#define SWITCHES_READING "context_switches_per_second"

static const char *const role_readings[ROLE_COUNT] = {
    [ROLE_APPLICATION] = "application_cpu_seconds_per_operation",
    [ROLE_GC] = "gc_cpu_seconds_per_operation",
    [ROLE_JIT] = "jit_cpu_seconds_per_operation",
    [ROLE_PROFILER] = "profiler_cpu_seconds_per_operation",
    [ROLE_OTHER] = "other_cpu_seconds_per_operation",
};

struct thread {
    pid_t id;
    enum thread_role role;
    int64_t cpu_ns, switches;
};

struct census {
    struct thread *threads;
    size_t count;
    int64_t process_cpu_ns;
};

struct state {
    const pid_t *pid;
    enum thread_role (*role_of)(const char *name, int java_threads_before);
    struct census opened, closed;
};

static int compare_ids(const void *left, const void *right)
{
    return ((const struct thread *)left)->id - ((const struct thread *)right)->id;
}

static struct census take_census(const struct state *state)
{
    pid_t pid = *state->pid, *ids;
    size_t listed = os_list_threads(pid, &ids);
    struct census census = {.threads = memory_new(listed + 1, sizeof *census.threads)};
    int java_threads = 0;
    for (size_t i = 0; i < listed; i++) {
        char name[OS_THREAD_NAME_SIZE];
        struct thread thread = {.id = ids[i],
                                .cpu_ns = os_thread_cpu_ns(pid, ids[i]),
                                .switches = os_thread_context_switches(pid, ids[i])};
        if (thread.cpu_ns < 0 || thread.switches < 0 || !os_thread_name(pid, ids[i], name))
            continue;
        thread.role = state->role_of(name, java_threads);
        java_threads += strcmp(name, "java") == 0;
        census.threads[census.count++] = thread;
    }
    census.process_cpu_ns = os_process_cpu_ns(pid);
    qsort(census.threads, census.count, sizeof *census.threads, compare_ids);
    free(ids);
    return census;
}

static void *attach(const struct subject *subject)
{
    struct state *state = memory_new(1, sizeof *state);
    state->pid = subject->jvm_pid;
    state->role_of =
        subject->arm->workload.is_users ? thread_role_in_users_program : thread_role_of;
    return state;
}

static void open_window(void *opaque)
{
    struct state *state = opaque;
    state->opened = take_census(state);
}

static void close_window(void *opaque)
{
    struct state *state = opaque;
    state->closed = take_census(state);
}

static void set_roles_unavailable(struct launch_record *record, const char *because)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        readings_set_unavailable(&record->readings, role_readings[role], because);
}

static void finish(void *opaque, const struct subject *subject, struct launch_record *record)
{
    const struct state *state = opaque;
    if (subject->whole_process) {
        set_roles_unavailable(record, "threads' times are gone once a process has exited");
        readings_set(&record->readings, SWITCHES_READING,
                     (double)subject->lifetime_context_switches / subject->seconds);
        return;
    }
    double role_ns[ROLE_COUNT] = {0}, threads_ns = 0, switches = 0;
    for (size_t i = 0; i < state->closed.count; i++) {
        const struct thread *now = &state->closed.threads[i];
        const struct thread *before =
            bsearch(now, state->opened.threads, state->opened.count, sizeof *now, compare_ids);
        double used_ns = (double)(now->cpu_ns - (before ? before->cpu_ns : 0));
        role_ns[now->role] += used_ns;
        threads_ns += used_ns;
        switches += (double)(now->switches - (before ? before->switches : 0));
    }
    if (threads_ns <= 0) {
        set_roles_unavailable(record, os_sees_threads
                                          ? "this kernel keeps no schedstat for threads"
                                          : "this system does not show a JVM's threads");
        readings_set_unavailable(&record->readings, SWITCHES_READING,
                                 "the threads could not be read");
        return;
    }
    /* Threads that ended inside the window count only in the process's clock. The censuses lie
     * just outside the window, so they give shares, and the window's own total gives the scale. */
    double total_ns =
        fmax(threads_ns, (double)(state->closed.process_cpu_ns - state->opened.process_cpu_ns));
    role_ns[ROLE_OTHER] += total_ns - threads_ns;
    for (int role = 0; role < ROLE_COUNT; role++)
        readings_set(&record->readings, role_readings[role],
                     role_ns[role] / total_ns * subject->cpu_seconds / subject->operations);
    readings_set(&record->readings, SWITCHES_READING, switches / subject->seconds);
}

static void release(void *opaque)
{
    struct state *state = opaque;
    free(state->opened.threads);
    free(state->closed.threads);
    free(state);
}

const struct collector threads_collector = {attach, open_window, close_window, finish, release};
