#include "collectors/agent/profiler/clock.h"

#include <semaphore.h>

static sem_t wakeups;

bool agent_prepare_sleep(void)
{
    return sem_init(&wakeups, 0, 0) == 0;
}

void agent_sleep_until(int64_t ns)
{
    sem_clockwait(&wakeups, CLOCK_MONOTONIC,
                  &(struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND});
}

int64_t agent_clock_ns(int clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

void agent_wake(void)
{
    sem_post(&wakeups);
}
