/* How right a profiler was, and what one of its samples costs. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* A line for each thing that the comparison knows of these. */
void sampling_print_findings(const json_t *comparison, const char *indent, FILE *out);
void sampling_print_curves(const json_t *result, const char *indent, FILE *out);
