/* A set of collections' ids, kept as ranges, that takes them in any order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IDS_RANGE_LIMIT 64

struct id_gaps {
    int64_t ids, first_line_after;
};

/* Zero is empty. When it is full, its narrowest gap is given up for lost. */
struct ids {
    struct {
        int64_t lowest, highest, line;
    } ranges[IDS_RANGE_LIMIT + 1];
    size_t count;
    struct id_gaps lost;
};

/* False if the set already had it, as far as it remembers. */
bool ids_add(struct ids *ids, int64_t id, int64_t line);
/* Adds the gaps that are too wide to be harmless to `gaps`, and empties the set. */
void ids_drain(struct ids *ids, struct id_gaps *gaps);
