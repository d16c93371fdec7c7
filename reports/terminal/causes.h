/* The result of `tare cause`, for people. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/error.h"

/* A line for the launch that just ended, unless it is the whole run. */
void causes_print_progress(const json_t *entry, size_t number, size_t count, FILE *out);
/* Each cause with its proof and advice, or one table of them all. */
void causes_print(const json_t *result, bool as_matrix, FILE *out);

enum exit_code causes_exit_code(const json_t *result);
