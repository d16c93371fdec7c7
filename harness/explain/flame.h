#pragma once

#include "explain/contrast.h"
#include "explain/stacks.h"

/* The nodes of a differential flame graph, as explain.h describes them. */
json_t *explain_flame(const struct explain_stacks *stacks, const struct contrast *whole);
