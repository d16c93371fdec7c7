/* Gives each distinct stack of methods one number across all chunks, whatever keys they use for it.
 * A profile is then a tally by that number and by anything else in the event, such as its thread.
 * Memory grows with the distinct methods and stacks, not with the events. */
#pragma once

#include "collectors/readers/jfr/numbering.h"
#include "collectors/readers/jfr/value.h"

struct jfr_stack {
    size_t depth;
    const uint32_t *methods; /* the leaf first */
};

struct jfr_stacks;

/* Stacks are cut to their top `most_frames`. */
struct jfr_stacks *jfr_stacks_create(size_t most_frames);
void jfr_stacks_destroy(struct jfr_stacks *stacks);

/* Call it before the first lookup in each chunk. */
void jfr_stacks_enter(struct jfr_stacks *stacks, struct jfr_chunk *chunk);

/* An event type's stack trace field, or NULL. */
const struct jfr_field *jfr_stack_field(const struct jfr_type *type);

/* That field, and the jfr_key that an event has in it. */
struct jfr_stack_key {
    const struct jfr_field *field;
    uint64_t key;
};

/* The numbers of up to JFR_BATCH stacks. They count up from 1; 0 means no stack. */
void jfr_stacks_find(struct jfr_stacks *stacks, const struct jfr_stack_key *keys, size_t count,
                     uint32_t *numbers);

struct jfr_stack jfr_stacks_get(const struct jfr_stacks *stacks, uint32_t stack);
/* As package.Class.method, so overloads are one method. */
const char *jfr_stacks_method_name(const struct jfr_stacks *stacks, uint32_t method);
