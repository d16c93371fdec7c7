/* A run's result, for a person. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* The answer first. The details are every reading, the method and the warnings in full. */
void terminal_print(const json_t *result, bool with_details, FILE *out);
/* Only the verdicts and their caveats. */
void terminal_print_verdicts(const json_t *result, FILE *out);
/* What holds for the run as a whole, such as how many budgets held. */
void terminal_print_footer(const json_t *result, const char *indent, FILE *out);
/* The end of that: what the run took, and where its files are. */
void terminal_print_whereabouts(const json_t *result, const char *indent, FILE *out);
/* What was invalid or skipped, and why. */
void terminal_print_unmeasured(const json_t *result, FILE *out);
