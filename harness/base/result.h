/* Saved results. docs/results.md gives the format. */
#pragma once

#include <jansson.h>

#include "base/error.h"

#define RESULT_REPORT_NAME "report.html"
/* The method of a comparison that names none. */
#define RESULT_FIRST_METHOD "fresh pairs"

/* From a run's folder or its result.json. Every entry has the fields that name and judge it. */
json_t *result_load(const char *path, struct error *err);

/* Whether a comparison ran to its own end, valid or not. */
bool result_is_finished(const json_t *comparison);

/* How it was measured. Figures of different methods may differ for that reason alone. */
const char *result_method(const json_t *comparison);

/* The name that was given for a comparison's machine, or else its CPU and their number. */
const char *result_machine_name(const json_t *result, const json_t *comparison);
