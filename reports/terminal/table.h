/* A run's comparisons at a glance: one row each, with a plot of its interval. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "reports/grid.h"

void table_print(const json_t *comparisons, FILE *out);
/* "JDK 17.0.15, g1 GC, 1 core a side, swapped duet". The caller frees it. */
char *table_shared_settings(const json_t *comparisons);
enum colour table_colour(const json_t *comparison);
