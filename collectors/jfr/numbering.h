/* Numbers distinct runs of bytes from 1, in order of first sight. Zero is the empty numbering. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct jfr_numbering {
    struct jfr_numbered *table;
    struct jfr_numbered **by_number;
    uint32_t count;
};

uint32_t jfr_number(struct jfr_numbering *numbering, const void *bytes, size_t length);

/* A copy of the bytes, aligned for any integer and followed by a NUL, that lasts until release. */
const void *jfr_numbered(const struct jfr_numbering *numbering, uint32_t number, size_t *length);

void jfr_numbering_release(struct jfr_numbering *numbering);
