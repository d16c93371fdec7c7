/* A contest is the comparisons of tare versus that have one baseline. */
#pragma once

#include <jansson.h>

/* Sets the result's "versus" and "heap_curves", if it has such comparisons. */
void contests_add(json_t *result);
