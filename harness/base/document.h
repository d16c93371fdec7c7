/* The result model is a JSON document; these are the few ways in which tare builds and reads one.
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/interval.h"
#include "base/words.h"

#define RESULT_FORMAT 1
#define DOCUMENT_STYLE (JSON_INDENT(2) | JSON_REAL_PRECISION(12))

/* Text from outside, which may be any bytes; what is not UTF-8 becomes '?'. NULL gives null. */
json_t *document_text(const char *text);
/* The same, for a string from text_format, which this frees. */
json_t *document_take_text(char *text);
json_t *document_words(const struct words *words);
/* null for NaN, which stands for "not measured". */
json_t *document_number(double value);

/* NaN and NULL where the field is absent or null. */
double document_get_number(const json_t *object, const char *key);
const char *document_get_text(const json_t *object, const char *key);
bool document_text_is(const json_t *object, const char *key, const char *text);

/* Adds each count to the total of the same name. */
void document_add_counts(json_t *totals, json_t *counts);

/* As in a result. NaN stands for null. */
json_t *interval_json(struct interval interval);
struct interval interval_from_json(const json_t *interval);

bool document_print(const json_t *document, FILE *out);
