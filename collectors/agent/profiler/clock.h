/* The time, and the sleep of the agent's own thread. */
#pragma once

#include <stdint.h>
#include <time.h>

#define NS_PER_SECOND 1000000000LL

/* Until this time on CLOCK_MONOTONIC, or until woken. */
void agent_sleep_until(int64_t ns);

/* Both are safe in a signal handler. */
int64_t agent_clock_ns(int clock);
void agent_wake(void);
