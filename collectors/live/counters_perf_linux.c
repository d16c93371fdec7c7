/* The kernel's software events, which need no PMU. */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "collectors/live/counter_source.h"

static const struct event {
    const char *name, *summary;
    unsigned long long config;
    bool happens_in_kernel; /* so it would read 0 in user mode */
} events[] = {
    {"task-clock", "Nanoseconds on a CPU", PERF_COUNT_SW_TASK_CLOCK, false},
    {"page-faults", "Page faults", PERF_COUNT_SW_PAGE_FAULTS, false},
    {"major-faults", "Page faults that waited for a disk", PERF_COUNT_SW_PAGE_FAULTS_MAJ, false},
    {"context-switches", "Context switches", PERF_COUNT_SW_CONTEXT_SWITCHES, true},
    {"cpu-migrations", "Moves between CPUs, a duet's too", PERF_COUNT_SW_CPU_MIGRATIONS, true},
};

struct set {
    pid_t pid;
    bool user_only;
    int fds[COUNT_OF(events)];
    size_t count;
};

static void list(struct words *names, struct words *summaries)
{
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        words_add(names, events[i].name);
        words_add(summaries, events[i].summary);
    }
}

static const struct event *find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (strcmp(events[i].name, name) == 0)
            return &events[i];
    return NULL;
}

static bool knows(const char *name)
{
    return find(name) != NULL;
}

static int open_event(pid_t pid, const struct event *event, bool user_only)
{
    struct perf_event_attr attributes = {.size = sizeof attributes,
                                         .type = PERF_TYPE_SOFTWARE,
                                         .config = event->config,
                                         .inherit = 1,
                                         .exclude_kernel = user_only};
    return (int)syscall(SYS_perf_event_open, &attributes, pid, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static void *attach(pid_t pid, struct error *why_not)
{
    for (int user_only = 0; user_only <= 1; user_only++) {
        int fd = open_event(pid, &events[0], user_only);
        if (fd < 0)
            continue;
        close(fd);
        struct set *set = memory_new(1, sizeof *set);
        set->pid = pid;
        set->user_only = user_only;
        return set;
    }
    error_set(why_not, "perf_event_open is refused (%m); kernel.perf_event_paranoid must be 2 or "
                       "less, and a container must allow the call");
    return NULL;
}

static bool add(void *opaque, const char *name, struct error *why_not)
{
    struct set *set = opaque;
    const struct event *event = find(name);
    if (event->happens_in_kernel && set->user_only)
        return error_set(why_not, "it needs root, or kernel.perf_event_paranoid at 1 or less");
    int fd = open_event(set->pid, event, set->user_only);
    if (fd < 0)
        return error_set(why_not, "perf_event_open failed: %m");
    set->fds[set->count++] = fd;
    return true;
}

/* They count from the moment they are opened. */
static bool start(void *set, struct error *why_not)
{
    return true;
}

static bool read_totals(void *opaque, long long *totals, struct error *why_not)
{
    const struct set *set = opaque;
    for (size_t i = 0; i < set->count; i++)
        if (read(set->fds[i], &totals[i], sizeof *totals) != sizeof *totals)
            return error_set(why_not, "a perf event could not be read: %m");
    return true;
}

static const char *mode(const void *set)
{
    return ((const struct set *)set)->user_only ? "user mode only" : "user and kernel mode";
}

static void release(void *opaque)
{
    struct set *set = opaque;
    for (size_t i = 0; i < set->count; i++)
        close(set->fds[i]);
    free(set);
}

const struct counter_source perf_source = {"perf_event", list,        knows, attach, add,
                                           start,        read_totals, mode,  release};
