/* TAP version 13: one test for each comparison and for each tare.test. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void tap_print_plan(size_t count, FILE *out);
void tap_print_comparison(size_t number, const json_t *comparison, FILE *out);
void tap_print_skip(size_t number, const json_t *skipped, FILE *out);
void tap_print_test(size_t number, const json_t *test, FILE *out);
void tap_print_bail_out(const char *reason, FILE *out);
