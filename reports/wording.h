/* How figures and verdicts read, the same in every report. Each takes parts of a saved result, and
 * the caller frees the strings. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/error.h"
#include "base/units.h"
#include "estimate/interval.h"

#define WORDING_TOO_FEW "too few pairs"

/* "+2.04%" */
struct short_text wording_percent(double fraction);
struct short_text wording_share(double share);
/* What the overhead is of, such as "p99 latency". */
struct short_text wording_metric(const json_t *comparison);
void wording_print_interval(const json_t *interval, struct short_text (*format)(double), FILE *out);
/* A difference of two percentages, without the sign for one. */
struct short_text wording_points(double fraction);
char *wording_interval(const json_t *interval, struct short_text (*format)(double));
/* A field to be shown, which says so if it is missing. */
const char *wording_text(const json_t *object, const char *key);
/* On one line. */
void wording_print_text(const char *text, FILE *out);
/* Names the result's report, if it has one. */
void wording_print_report(const json_t *result, const char *indent, FILE *out);
/* Whether its name was given, and not made up of its profiler, workload and variant. */
bool wording_was_named(const json_t *comparison);
/* The same as its label, after any name that it was given. */
char *wording_full_label(const json_t *comparison);
/* Whether this {"estimate", "low", "high"} holds numbers. */
bool wording_has_interval(const json_t *interval);
/* Whether a relative change's ends are over 100 points and a factor of 3 apart. */
bool wording_is_too_wide(const json_t *change);
/* Whether it also holds 0, so that its estimate would only mislead. */
bool wording_says_nothing(const json_t *change);
/* A relative change with its interval, or "too few pairs" if that says nothing. */
char *wording_change(const json_t *change);
/* "+2.04% [+1.90%, +2.18%]" */
char *wording_overhead(const json_t *comparison);
/* "jfr on compute, JDK 17, g1" */
char *wording_label(const json_t *comparison);
/* One sentence, which always gives the upper bound. */
char *wording_verdict(const json_t *comparison);
/* A user's text on one line, with no control characters. */
char *wording_one_line(const char *text);

/* What this comparison alone would make tare exit with. */
enum exit_code wording_exit_code(const json_t *comparison);
