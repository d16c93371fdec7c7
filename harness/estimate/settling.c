#include "estimate/settling.h"

#include <math.h>

#define SHORTEST_SPAN_SECONDS 0.19
#define SPAN_SHARE 0.2
#define QUIET_JIT_CORES 0.02
#define QUIET_REFINEMENT_CORES 0.05
/* Loose, because a shared machine moves a rate by several percent on its own. */
#define FLAT_RATE_RATIO 1.1

/* The latest sample at least `span` before history[from], or -1. */
static long sample_before(const struct warmup_sample *history, long from, double span)
{
    long at = from;
    while (at >= 0 && history[from].seconds - history[at].seconds < span)
        at--;
    return at;
}

static double rate_between(struct warmup_sample from, struct warmup_sample to)
{
    return (to.operations - from.operations) / (to.seconds - from.seconds);
}

bool has_settled(const struct warmup_sample *history, size_t count)
{
    if (!count)
        return false;
    struct warmup_sample last = history[count - 1];
    double span = fmax(SHORTEST_SPAN_SECONDS, SPAN_SHARE * last.seconds);
    long middle = sample_before(history, (long)count - 1, span);
    long first = middle < 0 ? -1 : sample_before(history, middle, span);
    if (first < 0)
        return false;
    double seconds = last.seconds - history[middle].seconds;
    /* The total falls when a compiler thread retires, which hides what the others did. */
    double jit_cores = fabs(last.jit_cpu_seconds - history[middle].jit_cpu_seconds) / seconds;
    double refinement_cores =
        (last.refinement_cpu_seconds - history[middle].refinement_cpu_seconds) / seconds;
    double change =
        rate_between(history[middle], last) / rate_between(history[first], history[middle]);
    return jit_cores <= QUIET_JIT_CORES && refinement_cores <= QUIET_REFINEMENT_CORES &&
           change <= FLAT_RATE_RATIO && change >= 1 / FLAT_RATE_RATIO;
}
