/* An agent that leaks, by the clock: -agentpath:libleak.so=BYTES_A_SECOND. */
#include <stdlib.h>
#include <time.h>

#include "collectors/agent/quiet_thread.h"

#define BLOCK_BYTES 4096

static double bytes_per_second;
static void *volatile last_block;

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void *leak(void *unused)
{
    double began = now_seconds();
    for (long leaked = 0; nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL) == 0;)
        for (; (double)leaked < (now_seconds() - began) * bytes_per_second; leaked += BLOCK_BYTES)
            last_block = malloc(BLOCK_BYTES);
    return NULL;
}

int Agent_OnLoad(void *vm, char *options, void *reserved)
{
    bytes_per_second = atof(options);
    return quiet_thread_start(leak) ? 0 : -1;
}
