/* A profiler of known cost: one thread that burns a set share of its JVM's CPU time.
 *
 *     -agentpath:libdose.so=SHARE,FILE
 *
 * After each burn it adds the time, in nanoseconds since the epoch, as a line of FILE. That is its
 * evidence, and writing it counts towards the share. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "collectors/agent/quiet_thread.h"

#define REST_NS 10000000
#define LONGEST_BURN_NS 5000000

static double share;
static int evidence_fd;

static long long read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void *burn(void *unused)
{
    pthread_setname_np(pthread_self(), "tare-dose");
    long long before_ns = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    for (bool in_debt = false;;) {
        if (!in_debt)
            nanosleep(&(struct timespec){.tv_nsec = REST_NS}, NULL);
        long long own_ns = read_clock(CLOCK_THREAD_CPUTIME_ID);
        long long others_ns = read_clock(CLOCK_PROCESS_CPUTIME_ID) - before_ns - own_ns;
        long long due_ns = (long long)((double)others_ns * share / (1 - share));
        /* A large debt is burnt in parts, so that even a short window holds evidence. */
        in_debt = due_ns > own_ns + LONGEST_BURN_NS;
        if (in_debt)
            due_ns = own_ns + LONGEST_BURN_NS;
        while (read_clock(CLOCK_THREAD_CPUTIME_ID) < due_ns)
            for (volatile int spin = 0; spin < 1000; spin++)
                continue;
        dprintf(evidence_fd, "%lld\n", read_clock(CLOCK_REALTIME));
    }
    return NULL;
}

/* The JVM's entry point for an agent. Nothing here calls back, so it needs no JNI header. */
int Agent_OnLoad(void *vm, char *options, void *reserved)
{
    char *path;
    share = strtod(options ? options : "", &path);
    if (share <= 0 || share >= 1 || *path != ',') {
        fputs("dose: the options are SHARE,FILE with a share between 0 and 1\n", stderr);
        return -1;
    }
    evidence_fd = open(path + 1, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (evidence_fd < 0) {
        perror(path + 1);
        return -1;
    }
    return quiet_thread_start(burn) ? 0 : -1;
}
