/* Random layouts read back as they were written, and damage is reported where it lies. */
#include "jfr_reading.h"

#include <inttypes.h>

#include "base/random.h"
#include "collectors/readers/jfr/fold.h"
#include "collectors/readers/jfr/skip.h"

#define STRUCTS 5
#define MOST_FIELDS 4

enum {
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    STRING,
    FIRST_STRUCT,
    EVENT = FIRST_STRUCT + STRUCTS - 1
};

static const char *const type_names[] = {
    "boolean", "byte", "short", "int", "long", "java.lang.String", "A", "B", "C", "D", "Event",
};

struct layout {
    size_t count;
    bool is_simple; /* it stands for its one field */
    struct {
        size_t type;
        bool is_pooled, is_array, is_unsigned;
    } fields[MOST_FIELDS];
};

struct generator {
    struct random random;
    struct writer writer;
    struct layout layouts[EVENT + 1];
    FILE *expected;
};

static uint64_t below(struct generator *generator, uint64_t bound)
{
    return random_below(&generator->random, bound);
}

/* A structure holds only earlier types, so values end. */
static void invent_layout(struct generator *generator, size_t type)
{
    struct layout *layout = &generator->layouts[type];
    layout->count = 1 + below(generator, MOST_FIELDS);
    layout->is_simple = layout->count == 1 && type != EVENT && below(generator, 4);
    const char *mark = type == EVENT ? "!" : layout->is_simple ? "=" : "";
    char text[256], *at = text + sprintf(text, "%s%s", mark, type_names[type]);
    for (size_t i = 0; i < layout->count; i++) {
        size_t held = layout->fields[i].type = below(generator, type);
        bool is_pooled = layout->fields[i].is_pooled = held >= STRING && below(generator, 2);
        bool is_array = layout->fields[i].is_array = !below(generator, 3);
        bool is_unsigned = layout->fields[i].is_unsigned =
            !layout->is_simple && held < STRING && below(generator, 2);
        at += sprintf(at, " f%zu:%s%s%s%s", i, type_names[held], is_pooled ? "*" : "",
                      is_array ? "[]" : "", is_unsigned ? "@Unsigned" : "");
    }
    declare(&generator->writer, text);
}

static void invent_integer(struct generator *generator, size_t type, bool is_unsigned,
                           struct bytes *out)
{
    unsigned unused_bits = 64 - (8U << (type - BYTE));
    uint64_t bits = random_next(&generator->random) >> below(generator, 64) << unused_bits;
    (type == BYTE ? put_byte : put_varint)(out, bits >> unused_bits);
    if (is_unsigned)
        fprintf(generator->expected, "%" PRIu64, bits >> unused_bits);
    else
        fprintf(generator->expected, "%" PRId64, (int64_t)bits >> unused_bits);
}

static void invent_string(struct generator *generator, struct bytes *out)
{
    size_t form = 3 + below(generator, 3), length = below(generator, 200);
    put_varints(out, form, form == 3 ? 2 * length : length);
    fputc('"', generator->expected);
    for (size_t i = 0; i < length; i++) {
        unsigned character = 0xa0 + below(generator, 0x60);
        const char utf8[] = {(char)(0xc0 | character >> 6), (char)(0x80 | (character & 0x3f)), 0};
        fputs(utf8, generator->expected);
        if (form == 3)
            put_bytes(out, utf8, 2);
        else
            (form == 4 ? put_varint : put_byte)(out, character);
    }
    fputc('"', generator->expected);
}

static void invent_fields(struct generator *generator, size_t type, struct bytes *out);

static void invent_value(struct generator *generator, size_t type, bool is_unsigned,
                         struct bytes *out)
{
    if (type == BOOLEAN) {
        bool truth = below(generator, 2);
        put_byte(out, truth);
        fputs(truth ? "true" : "false", generator->expected);
    } else if (type < STRING) {
        invent_integer(generator, type, is_unsigned, out);
    } else if (type == STRING) {
        invent_string(generator, out);
    } else {
        invent_fields(generator, type, out);
    }
}

static void invent_constant(struct generator *generator, size_t type, struct bytes *out)
{
    uint64_t key = random_next(&generator->random);
    put_varint(out, key);
    if (!below(generator, 5)) {
        fputs("null", generator->expected);
        return;
    }
    struct bytes value = {0};
    invent_value(generator, type, false, &value);
    struct writer *writer = &generator->writer;
    size_t pool = begin_pool(writer, type_names[type], 1);
    put_varint(&writer->file, key);
    put_bytes(&writer->file, value.at, value.size);
    end_event(writer, pool);
    free(value.at);
}

static void invent_fields(struct generator *generator, size_t type, struct bytes *out)
{
    const struct layout *layout = &generator->layouts[type];
    bool is_object = !layout->is_simple;
    for (size_t i = 0; i < layout->count; i++) {
        if (is_object)
            fprintf(generator->expected, "%c\"f%zu\":", i ? ',' : '{', i);
        bool is_array = layout->fields[i].is_array;
        size_t count = is_array ? below(generator, 4) : 1;
        if (is_array)
            put_varint(out, count);
        fputs(is_array ? "[" : "", generator->expected);
        for (size_t n = 0; n < count; n++) {
            fputs(n ? "," : "", generator->expected);
            if (layout->fields[i].is_pooled)
                invent_constant(generator, layout->fields[i].type, out);
            else
                invent_value(generator, layout->fields[i].type, layout->fields[i].is_unsigned, out);
        }
        fputs(is_array ? "]" : "", generator->expected);
    }
    fputs(is_object ? "}" : "", generator->expected);
}

static void invent_chunk(struct generator *generator)
{
    struct writer *writer = &generator->writer;
    begin_chunk(writer, 2 + below(generator, 16000));
    for (size_t type = FIRST_STRUCT; type <= EVENT; type++)
        invent_layout(generator, type);
    for (size_t left = below(generator, 8); left; left--) {
        struct bytes body = {0};
        fputs("{\"type\":\"Event\",\"values\":", generator->expected);
        invent_fields(generator, EVENT, &body);
        fputs("}\n", generator->expected);
        size_t event = begin_event(writer, "Event");
        put_bytes(&writer->file, body.at, body.size);
        end_event(writer, event);
        free(body.at);
    }
    end_chunk(writer);
}

static void any_layout_reads_back(void **state)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        char *expected;
        size_t size;
        struct generator generator = {{seed}, .expected = open_memstream(&expected, &size)};
        for (int i = 0; i < 3; i++)
            invent_chunk(&generator);
        fclose(generator.expected);
        struct error err;
        char *lines = lines_of(generator.writer.file, &err);
        assert_string_equal(err.message, "");
        assert_string_equal(lines, expected);
        free(lines);
        free(expected);
        free(generator.writer.file.at);
    }
}

static uint64_t any_width(struct random *random)
{
    return random_next(random) >> (random_below(random, 3) ? random_below(random, 64) : 0);
}

static void skipping_varints_lands_where_reading_does(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 2000; round++) {
        struct bytes bytes = {0};
        for (int i = 0; i < 40; i++)
            put_varint(&bytes, any_width(&random));
        struct jfr_fault read_fault = {0}, skip_fault = {0};
        const uint8_t *end = bytes.at + random_below(&random, bytes.size + 1);
        struct jfr_cursor read = {bytes.at, end, &read_fault}, skip = {bytes.at, end, &skip_fault};
        size_t count = random_below(&random, 40);
        jfr_skip_varints(&skip, count);
        while (count--)
            jfr_read_varint(&read);
        assert_ptr_equal(skip.at, read.at);
        assert_ptr_equal(skip_fault.at, read_fault.at);
        free(bytes.at);
    }
}

/* Stack n is the methods a, b, ... up to the nth, and is sampled n + 1 times. Every key is random.
 */
static void put_staircase(struct writer *writer, struct random *random)
{
    uint64_t methods[20], stacks[COUNT_OF(methods)];
    begin_chunk(writer, 2);
    declare_stacks(writer);
    for (size_t n = 0; n < COUNT_OF(methods); n++) {
        methods[n] = any_width(random) << 5 | ((n + writer->second) % 32);
        stacks[n] = any_width(random) << 5 | n;
        put_constant(writer, "Method", methods[n], 0, n);
        put_text_constant(writer, "Symbol", n, (char[]){(char)('a' + n), '\0'});
        size_t pool = begin_pool(writer, "StackTrace", 1);
        put_varints(&writer->file, stacks[n], false, n + 1);
        for (size_t i = 0; i <= n; i++)
            put_varints(&writer->file, methods[i], any_width(random) >> 40, any_width(random) >> 32,
                        0);
        end_event(writer, pool);
    }
    for (size_t first = 0; first < COUNT_OF(stacks); first++)
        for (size_t n = first; n < COUNT_OF(stacks); n++)
            put_event(writer, "jdk.ExecutionSample", 0, stacks[n]);
    end_chunk(writer);
}

static bool fold_all(struct jfr_chunk *chunk, void *fold, struct error *err)
{
    want_all(chunk);
    jfr_fold_add(fold, chunk);
    return true;
}

static void stacks_add_up_whatever_their_keys(void **state)
{
    struct random random = {1};
    struct writer writer = {0};
    for (int i = 0; i < 300; i++)
        put_staircase(&writer, &random);
    struct jfr_fold *fold = jfr_fold_create(SIZE_MAX);
    struct error err;
    visit_chunks(writer.file, fold_all, fold, &(struct words){0}, &err);
    FILE *lines = tmpfile();
    jfr_fold_write(fold, lines);
    rewind(lines);
    for (size_t depth = 20; depth > 0; depth--) {
        json_t *row = json_loadf(lines, JSON_DISABLE_EOF_CHECK, NULL);
        json_t *frames = json_object_get(row, "frames");
        assert_near(number_in(row, "count"), 300.0 * depth, 0);
        assert_int_equal(json_array_size(frames), depth);
        for (size_t i = 0; i < depth; i++)
            assert_int_equal(*json_string_value(json_array_get(frames, i)), 'a' + i);
        json_decref(row);
    }
    assert_null(json_loadf(lines, 0, NULL));
    fclose(lines);
    jfr_fold_destroy(fold);
    free(writer.file.at);
}

static struct writer two_chunks(void)
{
    struct writer writer = {0};
    put_sample_chunk(&writer, 2);
    put_sample_chunk(&writer, 500);
    return writer;
}

static void every_cut_is_reported_and_keeps_the_chunks_before(void **state)
{
    struct writer writer = two_chunks();
    for (size_t size = 1; size < writer.file.size; size++) {
        struct error err;
        json_t *report = summary_of((struct bytes){writer.file.at, size}, &err);
        assert_near(events_in(report, "jdk.ExecutionSample"), size < writer.start ? 0 : 4, 0);
        char message[64];
        snprintf(message, sizeof message, "byte %zu: the file is truncated", size);
        if (size != writer.start)
            assert_contains(err.message, message);
        json_decref(report);
    }
    free(writer.file.at);
}

static void damage_to_a_chunk_spares_those_before(void **state)
{
    struct writer writer = two_chunks();
    struct error err;
    char *before = lines_of((struct bytes){writer.file.at, writer.start}, &err);
    struct random random = {1};
    size_t refusals = 0;
    for (size_t at = writer.start; at < writer.file.size; at++) {
        uint8_t change = (uint8_t)(1 + random_below(&random, 255));
        writer.file.at[at] ^= change;
        char *lines = lines_of(writer.file, &err);
        assert_memory_equal(lines, before, strlen(before));
        assert_int_equal(lines[strlen(lines) - 1], '\n');
        if (err.message[0]) {
            assert_contains(err.message, "test: byte ");
            assert_in_range(strtoul(err.message + strlen("test: byte "), NULL, 10), writer.start,
                            writer.file.size);
            refusals++;
        }
        free(lines);
        writer.file.at[at] ^= change;
    }
    assert_true(refusals > 500);
    free(before);
    free(writer.file.at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_layout_reads_back),
        cmocka_unit_test(skipping_varints_lands_where_reading_does),
        cmocka_unit_test(stacks_add_up_whatever_their_keys),
        cmocka_unit_test(every_cut_is_reported_and_keeps_the_chunks_before),
        cmocka_unit_test(damage_to_a_chunk_spares_those_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
