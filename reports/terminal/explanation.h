#pragma once

#include <jansson.h>
#include <stdio.h>

/* Which code costs more. Nothing for a comparison that was not asked to explain. */
void explanation_print(const json_t *comparison, const char *indent, FILE *out);
