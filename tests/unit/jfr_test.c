#include "jfr_reading.h"

#include <unistd.h>

#include "collectors/readers/jfr/count.h"

static struct writer begin_with(const char *declaration)
{
    struct writer writer = {0};
    begin_chunk(&writer, 2);
    declare(&writer, declaration);
    return writer;
}

/* Both end the chunk and free the file. */
static void expect_lines(struct writer *writer, const char *part)
{
    end_chunk(writer);
    struct error err;
    char *lines = lines_of(writer->file, &err);
    assert_string_equal(err.message, "");
    assert_contains(lines, part);
    free(lines);
    free(writer->file.at);
}

static void expect_refusal(struct writer *writer, const char *cause)
{
    end_chunk(writer);
    struct error err;
    char *lines = lines_of(writer->file, &err);
    assert_int_equal(err.code, EXIT_BAD_INPUT);
    assert_contains(err.message, "test: byte ");
    assert_contains(err.message, cause);
    assert_string_equal(lines, "");
    free(lines);
    free(writer->file.at);
}

static void every_encoding_decodes(void **state)
{
    struct writer writer = begin_with("=Symbol string:java.lang.String");
    put_text_constant(&writer, "Symbol", 2, "main");
    put_every_encoding(&writer);
    expect_lines(&writer, "{\"c\":\"é\",\"f\":0.1,\"d\":-1.5,\"t\":\"PT1H1M1S\","
                          "\"pairs\":[{\"a\":-1,\"b\":65535}],\"names\":[\"main\",null],"
                          "\"texts\":[null,\"\",\"pooled\",\"😀\",\"é\",\"😀\\u0000\"]}}\n");
}

static void broken_text_is_replaced(void **state)
{
    struct writer writer = begin_with("!E text:java.lang.String");
    size_t event = begin_event(&writer, "E");
    put_string(&writer.file, "\xff-\xed\xa0\xbd-\xe4\xb8");
    end_event(&writer, event);
    expect_lines(&writer, "\"\ufffd-\ufffd-\ufffd\"");
}

static void times_read_as_in_java(void **state)
{
    static const struct {
        const char *annotation, *text;
        int64_t amount;
    } cases[] = {
        {"Timespan=TICKS", "\"PT0S\"", 0},
        {"Timespan=MILLISECONDS", "\"PT-1M-0.5S\"", -60500},
        {"Timespan=SECONDS", "\"PT25H\"", 90000},
        {"Timespan", "\"PT0.000000001S\"", 1},
        {"Timespan=MICROSECONDS", "\"PT2562047788015215H30M7.999999999S\"", INT64_MAX},
        {"Timespan=TICKS", "\"PT-2562047788015215H-30M-8S\"", INT64_MIN},
        {"Timestamp=TICKS", "\"2023-11-14T22:13:19.999995Z\"", 0},
        {"Timestamp", "\"1970-01-01T00:00Z\"", 0},
        {"Timestamp=MILLISECONDS_SINCE_EPOCH", "\"1969-12-31T23:59:59.999Z\"", -1},
        {"Timestamp=MILLISECONDS_SINCE_EPOCH", "\"+10000-01-01T00:00Z\"", 253402300800000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *declaration = text_format("!E time:long@%s", cases[i].annotation);
        struct writer writer = begin_with(declaration);
        put_event(&writer, "E", (uint64_t)cases[i].amount);
        expect_lines(&writer, cases[i].text);
        free(declaration);
    }
}

static void keys_may_be_zero_wide_repeated_or_missing(void **state)
{
    struct writer writer = begin_with("!E names:Name*[]");
    declare(&writer, "=Name text:java.lang.String");
    put_event(&writer, "E", 3, 0, 1ULL << 32, 5);
    put_text_constant(&writer, "Name", 0, "zero");
    put_text_constant(&writer, "Name", 1ULL << 32, "wide");
    put_text_constant(&writer, "Name", 0, "again");
    expect_lines(&writer, "[\"zero\",\"wide\",null]");
}

static void a_circle_is_cut_where_it_closes(void **state)
{
    struct writer writer = begin_with("!E a:Node* b:Node*");
    declare(&writer, "Node id:int next:Node*");
    put_constant(&writer, "Node", 1, 1, 2);
    put_constant(&writer, "Node", 2, 2, 1);
    put_event(&writer, "E", 1, 2);
    expect_lines(&writer, "{\"a\":{\"id\":1,\"next\":{\"id\":2,\"next\":null}},"
                          "\"b\":{\"id\":2,\"next\":{\"id\":1,\"next\":null}}}");
}

static void impossible_values_are_refused(void **state)
{
    static const struct {
        const char *event, *type, *cause;
        uint64_t value;
    } cases[] = {
        {"!E v:long[]", "T", "a length is larger than the rest of its event", 1ULL << 62},
        {"!E v:java.lang.String", "T", "unknown encoding", 6},
        {"!E v:double", "T", "a value runs past the end", 0},
        {"!E v:long w:long", "T", "a number runs past the end", 0},
        {"!E v:T", "T t:T u:T", "nest more than 32 deep", 0},
        {"!E v:T", "T", "no fields", 0},
        {"!E v:Absent", "T", "a type that it lacks", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct writer writer = begin_with(cases[i].event);
        declare(&writer, cases[i].type);
        put_event(&writer, "E", cases[i].value);
        expect_refusal(&writer, cases[i].cause);
    }
}

static void a_string_that_is_itself_is_refused(void **state)
{
    struct writer writer = begin_with("!E text:java.lang.String");
    put_constant(&writer, "java.lang.String", 1, 2, 1);
    put_event(&writer, "E", 2, 1);
    expect_refusal(&writer, "in a circle");
}

static struct writer chain(uint64_t length, bool forks)
{
    struct writer writer = begin_with("!E node:Node*");
    declare(&writer, "Node left:Node* right:Node*");
    for (uint64_t key = 1; key <= length; key++)
        put_constant(&writer, "Node", key, key - 1, forks ? key - 1 : 0);
    put_event(&writer, "E", length);
    return writer;
}

static void nesting_and_expansion_have_limits(void **state)
{
    struct writer writer = chain(JFR_MOST_JSON_NESTING, false);
    expect_lines(&writer, "{\"left\":null,\"right\":null}");
    writer = chain(JFR_MOST_JSON_NESTING + 1, false);
    expect_refusal(&writer, "nest more than 1024 deep");
    writer = chain(64, true);
    expect_refusal(&writer, "more than 64 MiB of JSON");
}

static void undeclared_events_leave_a_warning(void **state)
{
    struct writer writer = begin_with("!E v:int");
    put_event(&writer, "Undeclared", 1);
    put_event(&writer, "E", 1);
    end_chunk(&writer);
    struct error err;
    json_t *report = summary_of(writer.file, &err);
    assert_near(events_in(report, "E"), 1, 0);
    assert_contains(json_string_value(json_array_get(json_object_get(report, "warnings"), 0)),
                    "the first at byte 68");
    assert_true(json_is_null(json_object_get(report, "pauses")));
    json_decref(report);
    free(writer.file.at);
}

static bool check_size(struct jfr_chunk *chunk, void *size, struct error *err)
{
    want_all(chunk);
    for (struct jfr_event event; jfr_next_event(chunk, &event);)
        *(size_t *)size -= event.size_bytes;
    return true;
}

static void an_events_size_includes_its_header(void **state)
{
    struct writer writer = begin_with("!E v:long");
    put_event(&writer, "E", UINT64_MAX);
    size_t unaccounted = writer.file.size - JFR_HEADER_BYTES;
    end_chunk(&writer);
    struct error err;
    visit_chunks(writer.file, check_size, &unaccounted, &(struct words){0}, &err);
    assert_int_equal(unaccounted, 0);
    free(writer.file.at);
}

static void a_collection_may_span_chunks(void **state)
{
    struct writer writer = {0};
    for (uint64_t chunk = 0; chunk < 2; chunk++) {
        begin_chunk(&writer, 2 + 100 * chunk);
        declare_stacks(&writer);
        put_collections(&writer, START_TICKS + chunk * 1000 * MS, 2 * chunk);
        put_event(&writer, "jdk.GCPhasePause", 50, 10 * MS);
        if (chunk)
            put_event(&writer, "jdk.GarbageCollection", 50, 4, 4, 20 * MS, 10 * MS);
        end_chunk(&writer);
    }
    struct error err;
    json_t *report = summary_of(writer.file, &err);
    const json_t *spanning = json_array_get(json_object_get(report, "cause_details"), 1);
    assert_near(number_in(spanning, "pauses"), 2, 0);
    assert_near(number_in(spanning, "pause_seconds"), 0.020, 1e-12);
    assert_near(number_in(report, "pause_seconds"), 0.034, 1e-12);
    assert_near(number_in(json_object_get(report, "allocation"), "bytes"), 12000, 0);
    assert_int_equal(json_array_size(json_object_get(report, "warnings")), 0);
    json_decref(report);
    free(writer.file.at);
}

static void pauses_without_their_events_are_called_inferred(void **state)
{
    struct writer writer = begin_with("=Symbol string:java.lang.String");
    put_collections(&writer, START_TICKS, 0);
    put_event(&writer, "jdk.GarbageCollection", 9, 4, 5, 25 * MS, 10 * MS);
    end_chunk(&writer);
    struct error err;
    json_t *report = summary_of(writer.file, &err);
    assert_near(number_in(report, "pause_seconds"), 0.032, 1e-12);
    assert_near(number_in(report, "worst_pause_seconds"), 0.010, 1e-12);
    assert_contains(json_string_value(json_array_get(json_object_get(report, "warnings"), 0)),
                    "inferred");
    json_decref(report);
    free(writer.file.at);
}

static void a_window_holds_its_start_but_not_its_end(void **state)
{
    char path[] = "/tmp/tare-jfr-XXXXXX";
    int file = mkstemp(path);
    struct error err;
    assert_null(jfr_count_events(path, 0, INT64_MAX, &err));
    assert_contains(err.message, "is empty");

    struct writer writer = {0};
    put_sample_chunk(&writer, 2);
    put_sample_chunk(&writer, 300);
    assert_int_equal(write(file, writer.file.at, writer.file.size), writer.file.size);
    close(file);
    json_t *counts =
        jfr_count_events(path, START_EPOCH_NS + 200 * MS, START_EPOCH_NS + 1100 * MS, &err);
    unlink(path);
    assert_near(number_in(counts, "jdk.ExecutionSample"), 3, 0);
    json_decref(counts);
    free(writer.file.at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_decodes),
        cmocka_unit_test(broken_text_is_replaced),
        cmocka_unit_test(times_read_as_in_java),
        cmocka_unit_test(keys_may_be_zero_wide_repeated_or_missing),
        cmocka_unit_test(a_circle_is_cut_where_it_closes),
        cmocka_unit_test(impossible_values_are_refused),
        cmocka_unit_test(a_string_that_is_itself_is_refused),
        cmocka_unit_test(nesting_and_expansion_have_limits),
        cmocka_unit_test(undeclared_events_leave_a_warning),
        cmocka_unit_test(an_events_size_includes_its_header),
        cmocka_unit_test(a_collection_may_span_chunks),
        cmocka_unit_test(pauses_without_their_events_are_called_inferred),
        cmocka_unit_test(a_window_holds_its_start_but_not_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
