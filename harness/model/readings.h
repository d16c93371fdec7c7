/* Named numbers, in the order that they were set: a launch's readings, or counts by kind. Zero is
 * the empty list. */
#pragma once

#include <stddef.h>

struct reading {
    char *name;
    double value;  /* NaN if it was not measured */
    char *why_not; /* or NULL */
};

struct readings {
    struct reading *items;
    size_t count;
};

void readings_set(struct readings *readings, const char *name, double value);
void readings_set_unavailable(struct readings *readings, const char *name, const char *because);
/* One that is absent starts from 0, and stays absent while it is 0. */
void readings_add(struct readings *counts, const char *name, double more);
void readings_add_all(struct readings *counts, const struct readings *more);

/* NULL and NaN if there is none. */
const struct reading *readings_find(const struct readings *readings, const char *name);
double readings_value(const struct readings *readings, const char *name);

void readings_release(struct readings *readings);
