#include "base/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

json_t *document_text(const char *text)
{
    return text ? document_take_text(text_copy(text)) : json_null();
}

json_t *document_take_text(char *text)
{
    json_t *value = json_string(text);
    if (!value) {
        for (char *at = text; *at; at++)
            if (*at & 0x80)
                *at = '?';
        value = json_string(text);
    }
    free(text);
    return value;
}

json_t *document_words(const struct words *words)
{
    json_t *list = json_array();
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(list, document_text(words->items[i]));
    return list;
}

json_t *document_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

double document_get_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *document_get_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

bool document_text_is(const json_t *object, const char *key, const char *text)
{
    const char *value = document_get_text(object, key);
    return value && strcmp(value, text) == 0;
}

void document_add_counts(json_t *totals, json_t *counts)
{
    const char *name;
    json_t *count;
    json_object_foreach (counts, name, count) {
        json_int_t before = json_integer_value(json_object_get(totals, name));
        json_object_set_new(totals, name, json_integer(before + json_integer_value(count)));
    }
}

json_t *interval_json(struct interval interval)
{
    return json_pack("{so so so}", "estimate", document_number(interval.estimate), "low",
                     document_number(interval.low), "high", document_number(interval.high));
}

struct interval interval_from_json(const json_t *interval)
{
    return (struct interval){document_get_number(interval, "estimate"),
                             document_get_number(interval, "low"),
                             document_get_number(interval, "high")};
}

bool document_print(const json_t *document, FILE *out)
{
    return json_dumpf(document, out, DOCUMENT_STYLE) == 0 && fputc('\n', out) != EOF &&
           fflush(out) == 0;
}
