#include "collectors/agent/profiler/clock.h"

#include <linux/futex.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A semaphore would do, but only glibc 2.30 and later time one by the monotonic clock. */
static atomic_int is_woken;

void agent_sleep_until(int64_t ns)
{
    syscall(SYS_futex, &is_woken, FUTEX_WAIT_BITSET_PRIVATE, 0,
            &(struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND}, NULL,
            FUTEX_BITSET_MATCH_ANY);
    atomic_store(&is_woken, 0);
}

int64_t agent_clock_ns(int clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

void agent_wake(void)
{
    if (!atomic_exchange(&is_woken, 1))
        syscall(SYS_futex, &is_woken, FUTEX_WAKE_PRIVATE, 1);
}
