#pragma once

#include "run/run.h"

/* The same wherever scenarios whose files have these digests ask for the same things. Call it
 * before plan_resolve. The caller frees it. */
char *fingerprint_of(const struct plan *plan, const struct run_tests *tests, const json_t *digests);
