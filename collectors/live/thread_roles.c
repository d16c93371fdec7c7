#include "collectors/live/thread_roles.h"

#include <string.h>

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

bool thread_refines_cards(const char *name)
{
    return has_any_prefix(name, refinement_prefixes);
}

enum pause_part thread_part_in_pauses(const char *name)
{
    static const char *const workers[] = {"GC Thread", "ParGC", "Gang worker", "RuntimeWorker",
                                          NULL};
    return strcmp(name, "VM Thread") == 0  ? PAUSE_LEADER
           : has_any_prefix(name, workers) ? PAUSE_WORKER
                                           : PAUSE_NO_PART;
}
