/* From an event's stack, thread and class to the key of its row. */
#pragma once

#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/stacks.h"
#include "collectors/readers/profile/profile.h"

struct jfr_keys {
    struct profiles *profiles;
    struct jfr_stacks *stacks;
    struct jfr_memo own_stacks, own_methods; /* by the numbers of `stacks` */
    struct jfr_memo own_names;               /* of threads and classes, by pool entry */
};

struct jfr_keys jfr_keys_create(struct profiles *profiles);
void jfr_keys_release(struct jfr_keys *keys);
/* Call it before each chunk's events. */
void jfr_keys_enter(struct jfr_keys *keys, struct jfr_chunk *chunk);

struct profile_key jfr_key_of(struct jfr_keys *keys, enum profile_kind kind,
                              const struct jfr_event *event);
/* The stack in the keys of samples that JFR lost. */
uint32_t jfr_lost_stack(struct jfr_keys *keys);
