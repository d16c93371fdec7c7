/* Clocks, signals and standard streams, which are alike on every system. */
#include "os/os.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "base/units.h"
#include "os/facts.h"

static volatile sig_atomic_t interrupted, continuations;

int64_t os_clock_ns(clockid_t clock)
{
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? now.tv_sec * NS_PER_SECOND + now.tv_nsec : -1;
}

int64_t os_monotonic_ns(void)
{
    return os_clock_ns(TARE_JVM_CLOCK);
}

int64_t os_epoch_ns(void)
{
    return os_clock_ns(CLOCK_REALTIME);
}

static void note_interrupt(int signal_number)
{
    interrupted = 1;
}

static void note_continuation(int signal_number)
{
    continuations = continuations + 1;
}

int os_continuations(void)
{
    return continuations;
}

void os_watch_interrupts(void)
{
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = note_continuation, .sa_flags = SA_RESTART},
              NULL);
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, on_hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* nohup has it ignored. */
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool os_interrupted(void)
{
    return interrupted;
}

void os_fill_closed_streams(void)
{
    int fd;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

double os_usable_memory_bytes(void)
{
    double total = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return fmin(total, facts_memory_limit_bytes(""));
}
