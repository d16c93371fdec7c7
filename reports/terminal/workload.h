#pragma once

#include <jansson.h>
#include <stdio.h>

/* What a comparison's workload achieved beside what was asked of it, its latencies and native
 * memory. */
void workload_print_findings(const json_t *comparison, const char *indent, FILE *out);
