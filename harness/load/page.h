/* The memory that tare shares with tare-load, which has it open as file 3. tare sends a byte to the
 * load's input after each change, and closes that input to end it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "load/histogram.h"

#define LOAD_PAGE_FD 3

enum load_phase {
    LOAD_PROBING, /* one request at a time, until one is answered well */
    LOAD_WARMING, /* keeps the server busy */
    LOAD_TIMING,  /* at the rate */
};

struct load_page {
    /* From tare: */
    int cores; /* the server's */
    double patience_seconds;
    _Atomic double rate; /* 0 until it is known */
    _Atomic enum load_phase phase;
    _Atomic int64_t turns; /* one more at each hold and each release, so odd while it is held */

    /* From the load, as it goes: */
    _Atomic int64_t rested_at; /* the value of `turns` when it last had nothing left to do */
    _Atomic int64_t first_served_ns, unanswered_since_ns; /* the second is 0 if none waits */
    _Atomic int64_t served, failed, last_failed_status;   /* that is 0 if there was no answer */
    char last_failure[512];

    /* Of the timing, whole once the load has exited: */
    struct load_account {
        _Atomic int64_t due, failed;
        _Atomic int64_t backlog_growth; /* in requests */
        _Atomic int64_t sending_ns, cpu_ns;
        struct histogram latencies, lateness;
    } timed;

    /* Its options, which may hold secrets and so stay off its command line. Each ends with NUL. */
    size_t word_count;
    char words[];
};
