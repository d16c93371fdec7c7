/* Preloaded, this stands in for a PMU: every hardware event is opened as the task clock. That
 * proves the path through PAPI, and not the counts. PMU_COUNTERS limits the size of a group,
 * and with PMU_STUCK the events count nothing. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

long syscall(long number, ...)
{
    long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    va_list list;
    va_start(list, number);
    void *first = va_arg(list, void *);
    long rest[5];
    for (int i = 0; i < 5; i++)
        rest[i] = va_arg(list, long);
    va_end(list);

    struct perf_event_attr *event = first;
    if (number == SYS_perf_event_open && event->type != PERF_TYPE_SOFTWARE) {
        static int group_size;
        const char *limit = getenv("PMU_COUNTERS");
        group_size = (int)rest[2] < 0 ? 1 : group_size + 1;
        if (limit && group_size > atoi(limit)) {
            errno = EINVAL;
            return -1;
        }
        event->type = PERF_TYPE_SOFTWARE;
        event->config = getenv("PMU_STUCK") ? PERF_COUNT_SW_DUMMY : PERF_COUNT_SW_TASK_CLOCK;
    }
    return real(number, first, rest[0], rest[1], rest[2], rest[3], rest[4]);
}
