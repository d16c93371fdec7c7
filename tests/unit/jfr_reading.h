/* Runs the JFR reader on recordings in memory. */
#pragma once

#include "unit.h"

#include "collectors/readers/jfr/json_lines.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/summary.h"
#include "tests/jfr/sample.h"

/* After a failure, err->message is not empty. */
static inline void visit_chunks(struct bytes file, jfr_visitor *visit, void *context,
                                struct words *missing, struct error *err)
{
    *err = (struct error){0};
    struct input *input = input_from_memory("test", file.at, file.size, err);
    bool found;
    assert_true(input && input_next(input, &found, err) && found);
    bool ok = jfr_read(input, visit, context, missing, err);
    assert_true(ok == !err->message[0]);
    input_close(input);
}

static inline void want_all(struct jfr_chunk *chunk)
{
    for (size_t i = 0; i < chunk->metadata.type_count; i++)
        chunk->metadata.types[i].wanted = true;
}

static inline bool write_all(struct jfr_chunk *chunk, void *out, struct error *err)
{
    want_all(chunk);
    return jfr_write_json_lines(chunk, SIZE_MAX, out, err);
}

/* The caller frees them. */
static inline char *lines_of(struct bytes file, struct error *err)
{
    char *lines;
    size_t size;
    FILE *out = open_memstream(&lines, &size);
    struct words missing = {0};
    visit_chunks(file, write_all, out, &missing, err);
    words_release(&missing);
    fclose(out);
    return lines;
}

static inline bool add_to_summary(struct jfr_chunk *chunk, void *summary, struct error *err)
{
    jfr_summary_add(summary, chunk);
    return true;
}

static inline json_t *summary_of(struct bytes file, struct error *err)
{
    struct jfr_summary *summary = jfr_summary_create();
    struct words missing = {0};
    visit_chunks(file, add_to_summary, summary, &missing, err);
    json_t *report = jfr_summary_finish(summary, &missing);
    words_release(&missing);
    return report;
}

static inline double number_in(const json_t *object, const char *key)
{
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static inline double events_in(const json_t *report, const char *name)
{
    return json_number_value(json_object_get(json_object_get(report, "events"), name));
}
