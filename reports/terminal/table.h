/* A run's comparisons at a glance: one row each, with a plot of its interval. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void table_print(const json_t *comparisons, FILE *out);
