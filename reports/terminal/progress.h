/* What is happening now: one live line on a terminal, and anywhere else a plain line for each
 * pair and for each long silence. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct progress {
    FILE *out;
    size_t number, count; /* of the running comparison, and of all */
    bool live, drawn;
    int64_t drawn_ns;
};

struct progress progress_start(FILE *out, size_t count);
/* Cheap unless a second has passed. `seconds_left` may be NaN. */
void progress_tick(struct progress *progress, const json_t *comparison, size_t pair,
                   const char *phase, double seconds_left);
void progress_pair_done(struct progress *progress, const json_t *comparison);
/* Makes room for other output. */
void progress_clear(struct progress *progress);
