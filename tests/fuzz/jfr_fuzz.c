/* Beyond memory safety, checks that every error gives a byte offset, that every line is JSON, and
 * that a sound recording streams as many events as its summary counts. */
#include <stdlib.h>

#include "collectors/readers/jfr/fold.h"
#include "collectors/readers/jfr/json_lines.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/summary.h"
#include "tests/fuzz/fuzz.h"

/* A small file may rightly give gigabytes of JSON, so the output is a disk that fills up. */
static char disk[256 << 10];

static FILE *open_disk(void)
{
    FILE *out = fmemopen(disk, sizeof disk, "w");
    require(out && setvbuf(out, NULL, _IONBF, 0) == 0);
    return out;
}

static json_int_t close_and_count_lines(FILE *out)
{
    const char *end = disk + ftell(out);
    json_int_t lines = 0;
    for (const char *at = disk, *next; (next = memchr(at, '\n', end - at)); at = next + 1) {
        json_t *line = json_loadb(at, next - at, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
        require(json_is_string(json_object_get(line, "type")));
        json_decref(line);
        lines++;
    }
    fclose(out);
    return lines;
}

static bool read_with(const uint8_t *data, size_t size, jfr_visitor *visit, void *context,
                      struct words *missing)
{
    struct error err = {0};
    struct input *input = input_from_memory("fuzz", data, size, &err);
    bool found;
    bool ok = input && input_next(input, &found, &err) && found &&
              jfr_read(input, visit, context, missing, &err);
    require(ok || err.code != EXIT_BAD_INPUT || strstr(err.message, "byte "));
    input_close(input);
    return ok;
}

static void want_all(struct jfr_chunk *chunk)
{
    for (size_t i = 0; i < chunk->metadata.type_count; i++)
        chunk->metadata.types[i].wanted = true;
}

static bool summarise(struct jfr_chunk *chunk, void *summary, struct error *err)
{
    jfr_summary_add(summary, chunk);
    return true;
}

static bool stream(struct jfr_chunk *chunk, void *out, struct error *err)
{
    want_all(chunk);
    return jfr_write_json_lines(chunk, chunk->size % 2 ? SIZE_MAX : 2, out, err);
}

static bool fold(struct jfr_chunk *chunk, void *stacks, struct error *err)
{
    want_all(chunk);
    jfr_fold_add(stacks, chunk);
    return true;
}

/* Gives the number of events, or -1 for a damaged recording. */
static json_int_t try_summary(const uint8_t *data, size_t size, struct words *missing)
{
    struct jfr_summary *summary = jfr_summary_create();
    jfr_summary_keep_timeline(summary);
    bool ok = read_with(data, size, summarise, summary, missing);
    json_t *report = jfr_summary_finish(summary, missing), *count;
    require(report != NULL);
    FILE *out = open_disk();
    jfr_summary_print(report, out);
    fclose(out);
    json_int_t events = 0;
    const char *name;
    json_object_foreach (json_object_get(report, "events"), name, count)
        events += json_integer_value(count);
    json_decref(report);
    return ok ? events : -1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!jfr_recognises(data, size)) /* the rest would fuzz libarchive */
        return 0;
    struct words missing = {0};
    json_int_t events = try_summary(data, size, &missing);

    FILE *out = open_disk();
    bool streamed = read_with(data, size, stream, out, &missing);
    json_int_t lines = close_and_count_lines(out);
    require(!streamed || events < 0 || lines == events);

    struct jfr_fold *stacks = jfr_fold_create(size % 2 ? SIZE_MAX : 2);
    read_with(data, size, fold, stacks, &missing);
    out = open_disk();
    jfr_fold_write(stacks, out);
    close_and_count_lines(out);
    jfr_fold_destroy(stacks);
    words_release(&missing);
    return 0;
}
