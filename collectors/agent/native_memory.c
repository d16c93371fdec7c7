/* Proves that jemalloc serves this JVM, and writes its totals four times a second.
 *
 *     -agentpath:libnative_memory.so=FILE
 *
 * A line of FILE has nanoseconds since the epoch, then bytes allocated, resident and retained. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#include "collectors/agent/quiet_thread.h"

#define PERIOD_NS 250000000

static int (*mallctl)(const char *name, void *old, size_t *old_size, void *new, size_t new_size);
static int output_fd;

static size_t statistic(const char *name)
{
    size_t value = 0, size = sizeof value;
    mallctl(name, &value, &size, NULL, 0);
    return value;
}

static bool write_totals(void)
{
    /* The totals are stale until the epoch is written. */
    uint64_t epoch = 1;
    if (mallctl("epoch", NULL, NULL, &epoch, sizeof epoch) != 0)
        return false;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    dprintf(output_fd, "%lld %zu %zu %zu\n", now.tv_sec * 1000000000LL + now.tv_nsec,
            statistic("stats.allocated"), statistic("stats.resident"), statistic("stats.retained"));
    return true;
}

static void *sample(void *unused)
{
    pthread_setname_np(pthread_self(), "tare-memory");
    while (write_totals())
        nanosleep(&(struct timespec){.tv_nsec = PERIOD_NS}, NULL);
    return NULL;
}

/* So that a window shorter than the period has evidence too. */
void Agent_OnUnload(void *vm)
{
    write_totals();
}

int Agent_OnLoad(void *vm, char *path, void *reserved)
{
    *(void **)&mallctl = dlsym(RTLD_DEFAULT, "mallctl");
    if (!mallctl || !statistic("stats.allocated")) {
        fputs(mallctl ? "this jemalloc was built without statistics\n"
                      : "jemalloc was not loaded; check its path\n",
              stderr);
        return -1;
    }
    output_fd = open(path ? path : "", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output_fd < 0)
        perror(path);
    return output_fd >= 0 && quiet_thread_start(sample) ? 0 : -1;
}
