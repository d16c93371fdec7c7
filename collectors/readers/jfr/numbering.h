/* Numbers distinct runs of bytes from 1, in order of first sight. Zero is the empty numbering. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct jfr_numbering {
    struct jfr_numbering_slot *slots;
    size_t slot_count;
    struct jfr_numbered **by_number;
    uint32_t count;
};

uint32_t jfr_number(struct jfr_numbering *numbering, const void *bytes, size_t length);

/* The same for up to JFR_BATCH runs. It is faster, as their cache misses overlap. An empty run
 * gets 0. */
#define JFR_BATCH 16
struct jfr_run {
    const void *bytes;
    size_t length;
};
void jfr_number_all(struct jfr_numbering *numbering, const struct jfr_run *runs, size_t count,
                    uint32_t *numbers);

/* A copy of the bytes, aligned for any integer and followed by a NUL, that lasts until release. */
const void *jfr_numbered(const struct jfr_numbering *numbering, uint32_t number, size_t *length);

void jfr_numbering_release(struct jfr_numbering *numbering);
