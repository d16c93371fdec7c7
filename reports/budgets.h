/* How a comparison's budgets read. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* A clause for each, such as "; OVER the 50 MB budget for rss, at +102 MB [+99 MB, +105 MB]". */
void budgets_print(const json_t *comparison, FILE *out);
/* "cpu within, rss over". The caller frees it. */
char *budgets_in_short(const json_t *comparison);
