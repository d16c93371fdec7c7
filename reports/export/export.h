/* A result in other tools' formats. A new one is a function and an entry in export.c. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/error.h"

#define EXPORT_FORMATS                                                                             \
    "csv, markdown, junit, jmh, github-action-benchmark, bencher or google-benchmark"

struct export_format {
    const char *name;
    /* One of the two: */
    void (*print)(const json_t *result, FILE *out);
    json_t *(*convert)(const json_t *result);
};

const struct export_format *export_find(const char *name, struct error *err);
void export_print(const struct export_format *format, const json_t *result, FILE *out);

void export_csv(const json_t *result, FILE *out);
void export_markdown(const json_t *result, FILE *out);
void export_junit(const json_t *result, FILE *out);
json_t *export_jmh(const json_t *result);
json_t *export_github_action(const json_t *result);
json_t *export_bencher(const json_t *result);
json_t *export_google_benchmark(const json_t *result);
