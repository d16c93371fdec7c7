/* Sets one JVM's profile against another's. */
#pragma once

#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/profile/profile.h"

/* The number in `to` of a stack in `from`, without the addresses and serial numbers that a JVM
 * gives to the classes it generates. The two may be the same. `known` remembers the names of one
 * `from`. */
uint32_t profiles_common_stack(struct profiles *to, const struct profiles *from, uint32_t stack,
                               struct jfr_memo *known);

/* Fails if the two are not in the same measure. */
bool profiles_subtract(struct profiles *profiles, const struct profiles *other,
                       enum profile_kind kind, struct error *err);
