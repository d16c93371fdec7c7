#include "collectors/live/thread_roles.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/os.h"

/* The launcher and the main thread. */
#define JAVA_NAMED_APPLICATION_THREADS 2

/* The kernel keeps 15 characters of a name, so these are prefixes. */
static const char *const *const prefixes[ROLE_OTHER] = {
    [ROLE_APPLICATION] =
        (const char *const[]){"tare-worker", "ForkJoinPool", "HTTP-Dispatcher", NULL},
    /* The VM thread runs all of Serial's collections and the serial part of every other pause. */
    [ROLE_GC] =
        (const char *const[]){
            "GC Thread",      "ParGC",     "G1 ",     "Gang worker", "CMS ",  "Concurrent Mark",
            "Surrogate Lock", "ZDirector", "ZDriver", "ZWorker",     "ZStat", "ZUn",
            "XDirector",      "XDriver",   "XWorker", "XStat",       "XUn",   "RuntimeWorker",
            "Shenandoah",     "VM Thread", NULL},
    [ROLE_JIT] = (const char *const[]){"C1 Compiler", "C2 Compiler", "JVMCI", "Sweeper", NULL},
    [ROLE_PROFILER] =
        (const char *const[]){"JFR ", "tare-dose", "tare-agent", "Async-profiler", NULL},
};
static const char *const service_prefixes[] = {
    "VM Periodic",     "Reference Handl", "Finalizer",      "Signal Dispatch", "Service Thread",
    "Monitor Deflati", "Notification Th", "Common-Cleaner", "Attach Listener", "StringDedup",
    "String Dedup",    "AsyncLog",        "ArchiveWorker",  "process reaper",  NULL};
static const char *const refinement_prefixes[] = {"G1 Refine", "G1 Concurrent R", NULL};

static bool has_any_prefix(const char *name, const char *const *candidates)
{
    for (; *candidates; candidates++)
        if (strncmp(name, *candidates, strlen(*candidates)) == 0)
            return true;
    return false;
}

enum thread_role thread_role_of(const char *name, int java_threads_before)
{
    /* A thread that never names itself keeps its creator's name, as JFR's sampler does on JDK 8
     * and 11, and as native agents' threads tend to. */
    if (strcmp(name, "java") == 0)
        return java_threads_before < JAVA_NAMED_APPLICATION_THREADS ? ROLE_APPLICATION
                                                                    : ROLE_PROFILER;
    for (enum thread_role role = 0; role < ROLE_OTHER; role++)
        if (has_any_prefix(name, prefixes[role]))
            return role;
    return ROLE_OTHER;
}

enum thread_role thread_role_in_users_program(const char *name, int java_threads_before)
{
    enum thread_role role = thread_role_of(name, java_threads_before);
    return role == ROLE_OTHER && !has_any_prefix(name, service_prefixes) ? ROLE_APPLICATION : role;
}

struct thread_times thread_roles_times(pid_t pid)
{
    pid_t *threads;
    size_t count = os_list_threads(pid, &threads);
    struct thread_times total = {0};
    for (size_t i = 0; i < count; i++) {
        char name[OS_THREAD_NAME_SIZE];
        if (!os_thread_name(pid, threads[i], name))
            continue;
        if (has_any_prefix(name, prefixes[ROLE_JIT]))
            total.jit_ns += os_thread_cpu_ns(pid, threads[i]);
        else if (has_any_prefix(name, refinement_prefixes))
            total.g1_refinement_ns += os_thread_cpu_ns(pid, threads[i]);
    }
    free(threads);
    return total;
}
