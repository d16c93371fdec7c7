/* One launch of each arm, together or one after the other. */
#pragma once

#include "base/random.h"
#include "model/outcome.h"

struct round_order {
    const struct comparison_plan *plan;
    size_t number; /* from 1, over all that were begun */
    enum side first;
    struct method method;
    double seconds_left; /* of the time limit */
    bool has_pilot;      /* it looks at its launches for a while, and fits the method's timing */
    struct random random;
    bool keeps_detail;     /* a report draws this round */
    bool runs_to_exit;     /* the program is known to be too short for a warm-up and a window */
    bool wants_fixed_cost; /* from an empty program, beforehand */
    /* Called often, also inside the window, so it must return at once. */
    void (*tick)(void *context, const char *phase);
    void *tick_context;
    double suspended_seconds; /* set if tare stood still meanwhile */
    /* Only passed on to the launches: */
    const char *folder;
    const struct seats *seats;
    const struct words *counters;
};

/* After an interrupt, the answer has neither a round nor a failure. */
struct round_answer round_measure(struct round_order *order);
