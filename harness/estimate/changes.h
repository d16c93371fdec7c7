/* Where a series of nightly estimates changed. docs/history.md has the method. */
#pragma once

#include <stdbool.h>

#include "estimate/interval.h"

struct change {
    size_t index;    /* the first night after it */
    size_t from, to; /* the first and last nights of the levels on either side */
    struct interval before, after, difference;
    bool is_creep;  /* a slope fits those nights better than a step */
    bool is_undone; /* the last level is nearer to the one before it */
};

/* Overheads with their 95% intervals, oldest first. */
struct nights {
    const struct interval *overheads;
    size_t count;
};

/* What the series that are watched together tell of each one. */
struct watch {
    size_t series_count;
    double usual_noise; /* the variance between nights */
};

struct watch changes_watch(const struct nights *all, size_t series_count);
/* Gives a new array, which the caller frees. */
struct change *changes_find(struct nights nights, struct watch watch, size_t *found);
