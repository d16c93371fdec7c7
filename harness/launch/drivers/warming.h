/* A server's way from cold to warm, as marks from the start of its load. Zero is empty. */
#pragma once

#include "model/mark.h"

struct warming {
    struct mark *marks;
    size_t count;
};

bool warming_wants_mark(const struct warming *warming, int64_t now_ns);
void warming_add(struct warming *warming, struct mark mark);
void warming_release(struct warming *warming);

/* In the last quarter of its time; NaN if that was too short. */
double warming_last_rate(const struct warming *warming);
/* Sets warm_seconds: when a request first took at most a quarter more CPU than in that quarter. */
void warming_add_reading(const struct warming *warming, struct readings *readings);
