/* Two runs side by side. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* As docs/reports.md gives it. */
json_t *compare_runs(const json_t *first, const json_t *second);
void compare_print(const json_t *compared, FILE *out);
