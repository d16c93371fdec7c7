/* Two sources that ask the kernel directly. Its software events need no PMU. Its generic hardware
 * events, here under PAPI's names, form one group, so one that does not fit is refused, and a count
 * that missed part of its time is never given. */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "collectors/live/counter_source.h"

#define MOST_EVENTS 6
#define MOST_MISSED_SHARE 0.001
#define DTLB_LOAD_MISSES                                                                           \
    (PERF_COUNT_HW_CACHE_DTLB | PERF_COUNT_HW_CACHE_OP_READ << 8 |                                 \
     PERF_COUNT_HW_CACHE_RESULT_MISS << 16)

struct event {
    const char *name, *summary; /* no name ends a table */
    unsigned type, config;
    bool happens_in_kernel; /* so it would read 0 in user mode */
};

static const struct event software_events[MOST_EVENTS + 1] = {
    {"task-clock", "Nanoseconds on a CPU", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
    {"page-faults", "Page faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
    {"major-faults", "Page faults that waited for a disk", PERF_TYPE_SOFTWARE,
     PERF_COUNT_SW_PAGE_FAULTS_MAJ},
    {"context-switches", "Context switches", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES,
     true},
    {"cpu-migrations", "Moves between CPUs, a duet's too", PERF_TYPE_SOFTWARE,
     PERF_COUNT_SW_CPU_MIGRATIONS, true},
};

static const struct event hardware_events[MOST_EVENTS + 1] = {
    {"PAPI_TOT_INS", "Instructions completed", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"PAPI_TOT_CYC", "Total cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"PAPI_L3_TCM", "Cache misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {"PAPI_BR_INS", "Branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {"PAPI_BR_MSP", "Branches mispredicted", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {"PAPI_TLB_DM", "Loads that missed the data TLB", PERF_TYPE_HW_CACHE, DTLB_LOAD_MISSES},
};

struct count {
    uint64_t total, enabled_ns, running_ns;
};

struct set {
    pid_t pid;
    bool user_only, checks_coverage;
    int fds[MOST_EVENTS];
    struct count last[MOST_EVENTS];
    size_t count;
    bool has_read;
};

static void list(const struct event *events, struct words *names, struct words *summaries)
{
    for (; events->name; events++) {
        words_add(names, events->name);
        words_add(summaries, events->summary);
    }
}

static const struct event *find(const struct event *events, const char *name)
{
    for (; events->name; events++)
        if (strcmp(events->name, name) == 0)
            return events;
    return NULL;
}

static int open_event(const struct set *set, const struct event *event, int leader_fd)
{
    struct perf_event_attr attributes = {.size = sizeof attributes,
                                         .type = event->type,
                                         .config = event->config,
                                         .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                        PERF_FORMAT_TOTAL_TIME_RUNNING,
                                         .inherit = 1,
                                         .exclude_kernel = set->user_only};
    return (int)syscall(SYS_perf_event_open, &attributes, set->pid, -1, leader_fd,
                        PERF_FLAG_FD_CLOEXEC);
}

/* NULL, with errno, unless that event can be opened in such a set. */
static struct set *try_set(struct set wanted, const struct event *event)
{
    int fd = open_event(&wanted, event, -1);
    if (fd < 0)
        return NULL;
    close(fd);
    return memcpy(memory_new(1, sizeof wanted), &wanted, sizeof wanted);
}

static void blame_permissions(struct error *why_not)
{
    error_set(why_not, "perf_event_open is refused (%m); kernel.perf_event_paranoid must be 2 or "
                       "less, and a container must allow the call");
}

static bool keep(struct set *set, int fd)
{
    if (fd >= 0)
        set->fds[set->count++] = fd;
    return fd >= 0;
}

/* They count from the moment they are opened. */
static bool start(void *set, struct error *why_not)
{
    return true;
}

static bool read_totals(void *opaque, long long *totals, struct error *why_not)
{
    struct set *set = opaque;
    for (size_t i = 0; i < set->count; i++) {
        struct count now, last = set->last[i];
        if (read(set->fds[i], &now, sizeof now) != sizeof now)
            return error_set(why_not, "a perf event could not be read: %m");
        set->last[i] = now;
        totals[i] = (long long)now.total;
        /* The first read only opens the span that counts. */
        if (set->checks_coverage && set->has_read &&
            (double)(now.running_ns - last.running_ns) <
                (1 - MOST_MISSED_SHARE) * (double)(now.enabled_ns - last.enabled_ns))
            return error_set(why_not, "it was counted for only part of the time; stop other users "
                                      "of the PMU, and on a hybrid CPU use the placement p-cores");
    }
    set->has_read = true;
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

static void list_software(struct words *names, struct words *summaries)
{
    list(software_events, names, summaries);
}

static bool knows_software(const char *name)
{
    return find(software_events, name) != NULL;
}

static void *attach_software(pid_t pid, struct error *why_not)
{
    struct set *set = try_set((struct set){pid}, software_events);
    if (!set)
        set = try_set((struct set){pid, .user_only = true}, software_events);
    if (!set)
        blame_permissions(why_not);
    return set;
}

static bool add_software(void *opaque, const char *name, struct error *why_not)
{
    struct set *set = opaque;
    const struct event *event = find(software_events, name);
    if (event->happens_in_kernel && set->user_only)
        return error_set(why_not, "it needs root, or kernel.perf_event_paranoid at 1 or less");
    return keep(set, open_event(set, event, -1)) ||
           error_set(why_not, "perf_event_open failed: %m");
}

const struct counter_source perf_source = {"perf_event",    list_software, knows_software,
                                           attach_software, add_software,  start,
                                           read_totals,     mode,          release};

static void list_hardware(struct words *names, struct words *summaries)
{
    list(hardware_events, names, summaries);
}

static bool knows_hardware(const char *name)
{
    return find(hardware_events, name) != NULL;
}

static void *attach_hardware(pid_t pid, struct error *why_not)
{
    struct set *set =
        try_set((struct set){pid, .user_only = true, .checks_coverage = true}, hardware_events);
    if (!set && (errno == ENOENT || errno == EOPNOTSUPP || errno == ENODEV))
        error_set(why_not, "the kernel has no PMU here, as in most virtual machines");
    else if (!set)
        blame_permissions(why_not);
    return set;
}

static bool add_hardware(void *opaque, const char *name, struct error *why_not)
{
    struct set *set = opaque;
    const struct event *event = find(hardware_events, name);
    if (!event)
        return error_set(why_not, "only PAPI counts it, and PAPI is not in this tare or does not "
                                  "know this CPU; build tare with a newer PAPI and libpfm");
    return keep(set, open_event(set, event, set->count ? set->fds[0] : -1)) ||
           error_set(why_not, "the kernel cannot count it on this CPU: %m");
}

const struct counter_source pmu_source = {"perf_event_hardware", list_hardware, knows_hardware,
                                          attach_hardware,       add_hardware,  start,
                                          read_totals,           mode,          release};
