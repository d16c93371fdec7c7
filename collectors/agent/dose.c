/* Profilers of known cost. Each takes a set share of its JVM's time.
 *
 *     -agentpath:libdose.so=SHARE,FILE                 a thread of its own burns CPU time
 *     -agentpath:libdose.so=inline:SHARE,FILE          a signal handler burns it
 *     -agentpath:libdose.so=pause:SECONDS:SHARE,FILE   the whole JVM stops, once in so many seconds
 *
 * Attached with the same options it starts in a running JVM, and with "stop" it stops again.
 *
 * After each dose it adds the time, in nanoseconds since the epoch, as a line of FILE. That is its
 * evidence, and writing it counts towards the share. */
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "collectors/agent/quiet_thread.h"

#define NS_PER_SECOND 1000000000LL
#define REST_NS 10000000
#define LONGEST_BURN_NS 5000000

static double share, period_seconds;
static int evidence_fd = -1;
static atomic_bool is_on, has_thread;
static atomic_llong handler_burnt_ns;
static long long cpu_before_ns;

static long long read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static struct timespec as_timespec(long long ns)
{
    return (struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
}

/* Without printf, which a signal handler may not call. */
static void write_evidence(void)
{
    char line[24], *end = line + sizeof line, *at = end;
    *--at = '\n';
    for (long long rest = read_clock(CLOCK_REALTIME); rest; rest /= 10)
        *--at = (char)('0' + rest % 10);
    (void)!write(evidence_fd, at, (size_t)(end - at));
}

/* Burns what is due, after `burnt_ns` so far. Gives whether some is still due. */
static bool burn(long long burnt_ns)
{
    long long began_ns = read_clock(CLOCK_THREAD_CPUTIME_ID);
    long long others_ns = read_clock(CLOCK_PROCESS_CPUTIME_ID) - cpu_before_ns - burnt_ns;
    long long due_ns = (long long)((double)others_ns * share / (1 - share)) - burnt_ns;
    /* A large debt is burnt in parts, so that even a short window holds evidence. */
    bool in_debt = due_ns > LONGEST_BURN_NS;
    while (read_clock(CLOCK_THREAD_CPUTIME_ID) - began_ns < (in_debt ? LONGEST_BURN_NS : due_ns))
        for (volatile int spin = 0; spin < 1000; spin++)
            continue;
    write_evidence();
    return in_debt;
}

static void *burn_in_background(void *unused)
{
    pthread_setname_np(pthread_self(), "tare-dose");
    for (bool in_debt = false; is_on; in_debt = burn(read_clock(CLOCK_THREAD_CPUTIME_ID)))
        if (!in_debt)
            nanosleep(&(struct timespec){.tv_nsec = REST_NS}, NULL);
    has_thread = false;
    return NULL;
}

static void burn_in_handler(int signal_number)
{
    static atomic_flag is_burning = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_burning))
        return;
    for (bool in_debt = true; in_debt;) {
        long long began_ns = read_clock(CLOCK_THREAD_CPUTIME_ID);
        in_debt = burn(handler_burnt_ns);
        handler_burnt_ns += read_clock(CLOCK_THREAD_CPUTIME_ID) - began_ns;
    }
    atomic_flag_clear(&is_burning);
}

/* A burn may outlast the interval, so the next signal waits for it. */
static bool start_handler(void)
{
    struct sigaction action = {.sa_handler = burn_in_handler, .sa_flags = SA_RESTART};
    struct timeval interval = {.tv_usec = REST_NS / 1000};
    return sigaction(SIGPROF, &action, NULL) == 0 &&
           setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL) == 0;
}

static void *pause_now_and_then(void *unused)
{
    pthread_setname_np(pthread_self(), "tare-dose");
    timer_t waker;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    if (timer_create(CLOCK_MONOTONIC, &event, &waker) != 0)
        return NULL;
    long long period_ns = (long long)(period_seconds * NS_PER_SECOND);
    struct timespec length = as_timespec((long long)(share * (double)period_ns));
    for (long long due_ns = read_clock(CLOCK_MONOTONIC) + period_ns;; due_ns += period_ns) {
        struct timespec due = as_timespec(due_ns);
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
        /* Before and after, so that a window that begins or ends inside a pause holds one line. */
        write_evidence();
        /* It repeats, in case this thread is held up past the first time. */
        timer_settime(waker, 0, &(struct itimerspec){length, length}, NULL);
        /* Sent to the process, it could arrive after the timer is off. */
        raise(SIGSTOP);
        timer_settime(waker, 0, &(struct itimerspec){0}, NULL);
        write_evidence();
    }
    return NULL;
}

static bool skip_prefix(char **text, const char *prefix)
{
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* The JVM's entry point for an agent. Nothing here calls back, so it needs no JNI header. */
int Agent_OnLoad(void *vm, char *options, void *reserved)
{
    char none[16] = "", *rest = options ? options : none;
    bool is_inline = skip_prefix(&rest, "inline:"), pauses = skip_prefix(&rest, "pause:");
    period_seconds = pauses ? strtod(rest, &rest) : 0;
    share = !pauses || (period_seconds > 0 && skip_prefix(&rest, ":")) ? strtod(rest, &rest) : 0;
    if (share <= 0 || share >= 1 || !skip_prefix(&rest, ",")) {
        fputs("dose: the options are SHARE,FILE with a share between 0 and 1\n", stderr);
        return -1;
    }
    if (evidence_fd >= 0)
        close(evidence_fd);
    evidence_fd = open(rest, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (evidence_fd < 0) {
        perror(rest);
        return -1;
    }
    cpu_before_ns = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    handler_burnt_ns = 0;
    is_on = true;
    has_thread = !is_inline && !pauses;
    if (is_inline)
        return start_handler() ? 0 : -1;
    return quiet_thread_start(pauses ? pause_now_and_then : burn_in_background) ? 0 : -1;
}

int Agent_OnAttach(void *vm, char *options, void *reserved)
{
    if (options && strcmp(options, "stop") != 0)
        return Agent_OnLoad(vm, options, reserved);
    is_on = false;
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    while (has_thread)
        nanosleep(&(struct timespec){.tv_nsec = REST_NS / 10}, NULL);
    return 0;
}
