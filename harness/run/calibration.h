/* Judges the instrument by comparisons whose answer is known: `none`, and doses. */
#pragma once

#include <jansson.h>

/* Adds "calibration" to a result, with an entry for each workload; docs/results.md has its keys. */
void calibration_add(json_t *result);
