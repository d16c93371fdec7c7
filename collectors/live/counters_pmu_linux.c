/* The kernel's generic hardware events, under PAPI's names. They form one group, so one that does
 * not fit is refused, and a count that missed part of its time is never given. */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "collectors/live/counter_source.h"

#define MOST_MISSED_SHARE 0.001
#define DTLB_LOAD_MISSES                                                                           \
    (PERF_COUNT_HW_CACHE_DTLB | PERF_COUNT_HW_CACHE_OP_READ << 8 |                                 \
     PERF_COUNT_HW_CACHE_RESULT_MISS << 16)

static const struct event {
    const char *name, *summary;
    unsigned type, config;
} events[] = {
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
    int fds[COUNT_OF(events)];
    struct count last[COUNT_OF(events)];
    size_t count;
    bool has_read;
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

static int open_event(pid_t pid, const struct event *event, int leader_fd)
{
    struct perf_event_attr attributes = {.size = sizeof attributes,
                                         .type = event->type,
                                         .config = event->config,
                                         .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                        PERF_FORMAT_TOTAL_TIME_RUNNING,
                                         .inherit = 1,
                                         .exclude_kernel = 1};
    return (int)syscall(SYS_perf_event_open, &attributes, pid, -1, leader_fd, PERF_FLAG_FD_CLOEXEC);
}

static void *attach(pid_t pid, struct error *why_not)
{
    int fd = open_event(pid, &events[0], -1);
    if (fd >= 0) {
        close(fd);
        struct set *set = memory_new(1, sizeof *set);
        set->pid = pid;
        return set;
    }
    if (errno == ENOENT || errno == EOPNOTSUPP || errno == ENODEV)
        error_set(why_not, "the kernel has no PMU here, as in most virtual machines");
    else
        error_set(why_not, "perf_event_open is refused: %m; kernel.perf_event_paranoid must be 2 "
                           "or less, and a container must allow the call");
    return NULL;
}

static bool add(void *opaque, const char *name, struct error *why_not)
{
    struct set *set = opaque;
    if (!knows(name))
        return error_set(why_not, "only PAPI counts it, and PAPI is not in this tare or does not "
                                  "know this CPU; build tare with a newer PAPI and libpfm");
    int fd = open_event(set->pid, find(name), set->count ? set->fds[0] : -1);
    if (fd < 0)
        return error_set(why_not, "the kernel cannot count it on this CPU: %m");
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
    struct set *set = opaque;
    for (size_t i = 0; i < set->count; i++) {
        struct count now, last = set->last[i];
        if (read(set->fds[i], &now, sizeof now) != sizeof now)
            return error_set(why_not, "a perf event could not be read: %m");
        set->last[i] = now;
        totals[i] = (long long)now.total;
        /* The first read only opens the span that counts. */
        if (set->has_read &&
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
    return "user mode only";
}

static void release(void *opaque)
{
    struct set *set = opaque;
    for (size_t i = 0; i < set->count; i++)
        close(set->fds[i]);
    free(set);
}

const struct counter_source pmu_source = {"perf_event_hardware", list, knows,  attach, add, start,
                                          read_totals,           mode, release};
