#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "collectors/machine/kernel.h"

#define LIVE_BLOCKS 256

static void read_clock(clockid_t clock, int64_t count)
{
    for (struct timespec now; count-- > 0;)
        clock_gettime(clock, &now);
}

static void read_wall_clock(int64_t count)
{
    read_clock(CLOCK_MONOTONIC, count);
}

static void read_cpu_clock(int64_t count)
{
    read_clock(CLOCK_THREAD_CPUTIME_ID, count);
}

static void call_kernel(int64_t count)
{
    while (count-- > 0)
        syscall(SYS_getppid);
}

static void take_signal(int number)
{
}

static bool handle_signals(const struct bench *bench, struct error *err)
{
    return sigaction(SIGPROF, &(struct sigaction){.sa_handler = take_signal}, NULL) == 0 ||
           error_set(err, "it cannot handle a signal: %m");
}

static void signal_self(int64_t count)
{
    for (pid_t self = getpid(); count-- > 0;)
        kill(self, SIGPROF);
}

static bool has_jemalloc(void)
{
    return dlsym(RTLD_DEFAULT, "mallctl") != NULL;
}

static bool require_system_allocator(const struct bench *bench, struct error *err)
{
    return !has_jemalloc() || error_set(err, "jemalloc is preloaded into everything here");
}

static bool require_jemalloc(const struct bench *bench, struct error *err)
{
    return has_jemalloc() || error_set(err, "jemalloc was not loaded; install libjemalloc2");
}

/* Sizes run from 16 to 1024 bytes, and each block lives for a while. */
static void allocate(int64_t count)
{
    static void *volatile blocks[LIVE_BLOCKS];
    for (int64_t i = 0; i < count; i++) {
        free(blocks[i % LIVE_BLOCKS]);
        blocks[i % LIVE_BLOCKS] = malloc((size_t)16 << i % 7);
    }
}

const struct kernel system_kernels[] = {
    {"wall-clock", NULL, read_wall_clock},
    {"cpu-clock", NULL, read_cpu_clock},
    {"system-call", NULL, call_kernel},
    {"signal", handle_signals, signal_self},
    {"malloc", require_system_allocator, allocate},
    {"jemalloc", require_jemalloc, allocate},
    {0},
};
