#pragma once

#include <jansson.h>
#include <stdio.h>

/* A run's rankings, and how many of its verdicts chance alone would give. */
void survey_print(const json_t *result, const char *indent, FILE *out);
