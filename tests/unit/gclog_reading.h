/* Reads logs held in memory, for the gclog tests. */
#pragma once

#include <stdlib.h>

#include "base/memory.h"
#include "collectors/readers/gclog/summary.h"
#include "tests/unit/unit.h"

struct text {
    char *bytes;
    size_t size;
};

/* The summary of these files, with their collections under "records". */
static inline json_t *read_files(const struct text *files, size_t count)
{
    struct text lines;
    FILE *stream = open_memstream(&lines.bytes, &lines.size);
    struct gclog_summary *summary = gclog_summary_create(stream);
    for (size_t i = 0; i < count; i++) {
        struct error err;
        bool found;
        struct input *input = input_from_memory("log", files[i].bytes, files[i].size, &err);
        assert_non_null(input);
        assert_true(input_next(input, &found, &err) && found);
        assert_true(gclog_summary_add(summary, input, &err));
        input_close(input);
    }
    json_t *report = gclog_summary_finish(summary), *records = json_array();
    fclose(stream);
    char *rest;
    for (char *line = strtok_r(lines.bytes, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        assert_int_equal(json_array_append_new(records, json_loads(line, 0, NULL)), 0);
    free(lines.bytes);
    json_object_set_new(report, "records", records);
    return report;
}

static inline json_t *read_log(const char *log)
{
    return read_files(&(struct text){(char *)log, strlen(log)}, 1);
}

/* The value at a path such as "records/0/cause". */
static inline json_t *value_at(json_t *value, const char *path)
{
    char *keys = text_copy(path), *rest;
    for (char *key = strtok_r(keys, "/", &rest); key; key = strtok_r(NULL, "/", &rest))
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
    free(keys);
    if (!value)
        fail_msg("nothing at %s", path);
    return value;
}

static inline double number_at(json_t *value, const char *path)
{
    if (!json_is_number(value_at(value, path)))
        fail_msg("no number at %s", path);
    return json_number_value(value_at(value, path));
}

#define assert_number(value, path, expected) assert_near(number_at(value, path), expected, 1e-9)

/* `expected` is JSON, with ' for ". */
static inline void assert_json(json_t *value, const char *path, const char *expected)
{
    char *text = text_copy(expected);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json_equal(value_at(value, path), wanted))
        fail_msg("%s is %s, not %s", path, json_dumps(value_at(value, path), JSON_ENCODE_ANY),
                 text);
    json_decref(wanted);
    free(text);
}
