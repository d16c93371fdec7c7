/* Preloaded, this stands in for a PMU: every hardware event is opened as the task clock. That
 * proves the path through PAPI, and not the counts. */
#include <dlfcn.h>
#include <linux/perf_event.h>
#include <stdarg.h>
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
        event->type = PERF_TYPE_SOFTWARE;
        event->config = PERF_COUNT_SW_TASK_CLOCK;
    }
    return real(number, first, rest[0], rest[1], rest[2], rest[3], rest[4]);
}
