/* Seeded properties: a made-up run reads back as it was made, and the real logs in tests/gclog read
 * the same however they are dressed, rotated or cut. */
#include <glob.h>
#include <time.h>

#include "base/random.h"
#include "base/words.h"
#include "collectors/readers/gclog/scan.h"
#include "tests/unit/gclog_reading.h"

static const char *const causes[] = {"System.gc()", "Allocation Failure", "G1 Evacuation Pause",
                                     "Full GC for -Xshare:dump", "unknown GCCause"};

struct made_up {
    const char *cause;
    bool full;
    int64_t start_ms, pause_ms, before_mb, after_mb;
};

#define BOOT_EPOCH_MS 1709251000000LL

enum decorator {
    TIME = 1 << 0,
    UPTIME = 1 << 1,
    TIME_MILLIS = 1 << 2,
    UPTIME_MILLIS = 1 << 3,
    TIME_NANOS = 1 << 4,
    UPTIME_NANOS = 1 << 5,
    HOST = 1 << 6,
    PID = 1 << 7,
    LEVEL = 1 << 8,
    TAGS = 1 << 9,
    ALL_DECORATORS = (1 << 10) - 1,
};

/* With libc's calendar, which makes it an oracle for the reader's own. */
static void print_date(FILE *out, int64_t epoch_ms, int zone_minutes)
{
    time_t local = epoch_ms / 1000 + zone_minutes * 60LL;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime(&local));
    fprintf(out, "%s.%03d%c%02d%02d", text, (int)(epoch_ms % 1000), zone_minutes < 0 ? '-' : '+',
            abs(zone_minutes) / 60, abs(zone_minutes) % 60);
}

static void print_decorators(FILE *out, unsigned set, long long ms, const char *tags)
{
    if (set & TIME) {
        fputc('[', out);
        print_date(out, BOOT_EPOCH_MS + ms, -210);
        fputc(']', out);
    }
    if (set & UPTIME)
        fprintf(out, "[%lld.%03llds]", ms / 1000, ms % 1000);
    if (set & TIME_MILLIS)
        fprintf(out, "[%lldms]", BOOT_EPOCH_MS + ms);
    if (set & UPTIME_MILLIS)
        fprintf(out, "[%lldms ]", ms);
    if (set & TIME_NANOS)
        fprintf(out, "[%lldns]", (ms + 777777) * 1000000);
    if (set & UPTIME_NANOS)
        fprintf(out, "[%lldns]", ms * 1000000);
    fprintf(out, "%s%s%s", set & HOST ? "[10s-host]" : "", set & PID ? "[6515]" : "",
            set & LEVEL ? "[info ]" : "");
    if (set & TAGS)
        fprintf(out, "[%-12s]", tags);
    fputs(set ? " " : "", out);
}

static void print_unified(FILE *out, unsigned set, size_t id, const struct made_up *gc, bool starts)
{
    const char *kind = gc->full ? "Full" : "Young (Normal)";
    if (starts) {
        print_decorators(out, set, gc->start_ms, "gc,start");
        fprintf(out, "GC(%zu) Pause %s (%s)\n", id, kind, gc->cause);
    }
    print_decorators(out, set, gc->start_ms + gc->pause_ms, "gc");
    fprintf(out, "GC(%zu) Pause %s (%s) %dM->%dM(4096M) %d.000ms\n", id, kind, gc->cause,
            (int)gc->before_mb, (int)gc->after_mb, (int)gc->pause_ms);
}

static void print_legacy(FILE *out, unsigned set, const struct made_up *gc, bool tenuring)
{
    if (set & TIME) {
        print_date(out, BOOT_EPOCH_MS + gc->start_ms, 330);
        fputs(": ", out);
    }
    if (set & UPTIME)
        fprintf(out, "%.3f: ", (double)gc->start_ms / 1000);
    fprintf(out, "[%s (%s) [DefNew%s: 9K->1K(9K), 0.0001000 secs] %dK->%dK(4194304K), %.7f secs]\n",
            gc->full ? "Full GC" : "GC", gc->cause,
            tenuring ? "\nDesired survivor size 557056 bytes, new threshold 1 (max 15)\n" : "",
            (int)gc->before_mb * 1024, (int)gc->after_mb * 1024, (double)gc->pause_ms / 1000);
}

static void assert_record(json_t *record, const struct made_up *gc, unsigned set)
{
    assert_string_equal(json_string_value(value_at(record, "cause")), gc->cause);
    assert_json(record, "kind", gc->full ? "'full'" : "'young'");
    assert_number(record, "pause_seconds", (double)gc->pause_ms / 1000);
    assert_number(record, "heap_before_bytes", (double)(gc->before_mb << 20));
    assert_number(record, "heap_after_bytes", (double)(gc->after_mb << 20));
    if (set & (UPTIME | UPTIME_MILLIS | UPTIME_NANOS))
        assert_number(record, "uptime_seconds", (double)gc->start_ms / 1000);
    json_t *date = gc_date_json(
        set & (TIME | TIME_MILLIS) ? (BOOT_EPOCH_MS + gc->start_ms) * 1000000 : GC_UNKNOWN);
    assert_true(json_equal(value_at(record, "time"), date));
    json_decref(date);
}

static void a_made_up_run_reads_back_under_every_set_of_decorators(void **state)
{
    struct random random = {1};
    for (unsigned round = 0; round <= ALL_DECORATORS + 200; round++) {
        bool legacy = round > ALL_DECORATORS, wordy = random_below(&random, 2);
        unsigned set = legacy ? round & (TIME | UPTIME) : round;
        struct made_up run[5];
        struct text log;
        FILE *out = open_memstream(&log.bytes, &log.size);
        if (legacy) {
            fputs("CommandLine flags: -XX:+UseSerialGC\n", out);
        } else {
            print_decorators(out, set, 0, "gc");
            fputs("Using G1\n", out);
        }
        int64_t now_ms = 0, used_mb = 0, allocated_mb = 0;
        for (size_t i = 0; i < COUNT_OF(run); i++) {
            struct made_up *gc = &run[i];
            gc->cause = causes[random_below(&random, COUNT_OF(causes))];
            gc->full = i && random_below(&random, 3) == 0;
            gc->start_ms = now_ms + 1 + (int64_t)random_below(&random, 200000);
            gc->pause_ms = 1 + (int64_t)random_below(&random, 3000);
            gc->before_mb = used_mb + 1 + (int64_t)random_below(&random, 500);
            gc->after_mb = (int64_t)random_below(&random, (uint64_t)gc->before_mb);
            allocated_mb += i ? gc->before_mb - used_mb : 0;
            now_ms = gc->start_ms + gc->pause_ms;
            used_mb = gc->after_mb;
            if (legacy)
                print_legacy(out, set, gc, wordy);
            else
                print_unified(out, set, i, gc, wordy);
        }
        fclose(out);

        json_t *report = read_files(&log, 1);
        assert_int_equal(number_at(report, "collections"), COUNT_OF(run));
        assert_number(report, "lines_not_understood", 0);
        for (size_t i = 0; i < COUNT_OF(run); i++)
            assert_record(json_array_get(value_at(report, "records"), i), &run[i], set);
        if (set & (HOST - 1)) {
            assert_number(report, "allocation/bytes", (double)(allocated_mb << 20));
            assert_number(report, "allocation/seconds",
                          (double)(now_ms - run[0].start_ms - run[0].pause_ms) / 1000);
        } else {
            assert_json(report, "allocation", "null");
        }
        json_decref(report);
        free(log.bytes);
    }
}

static void dates_agree_with_libc(void **state)
{
    struct random random = {2};
    for (int round = 0; round < 20000; round++) {
        int64_t epoch_ms = 86400000 + (int64_t)random_below(&random, 3700000000000), epoch_ns = 0;
        char text[64];
        FILE *out = fmemopen(text, sizeof text, "w");
        print_date(out, epoch_ms, (int)random_below(&random, 97) * 15 - 720);
        fclose(out);
        const char *at = text;
        assert_true(scan_date(&at, &epoch_ns));
        assert_int_equal(epoch_ns, epoch_ms * 1000000);
    }
}

struct fixture {
    const char *path;
    struct words lines;
    json_t *report;
};

static struct text join_lines(const struct words *lines, size_t from, size_t to)
{
    struct text text;
    FILE *out = open_memstream(&text.bytes, &text.size);
    for (size_t i = from; i < to; i++)
        fprintf(out, "%s\n", lines->items[i]);
    fclose(out);
    return text;
}

static void for_each_fixture(void (*test)(const struct fixture *fixture, struct random *random))
{
    glob_t found;
    assert_int_equal(glob(TESTS_FOLDER "/gclog/*.log", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct fixture fixture = {.path = found.gl_pathv[i]};
        FILE *in = fopen(fixture.path, "r");
        assert_non_null(in);
        for (char line[4096]; fgets(line, sizeof line, in);)
            words_take(&fixture.lines, text_format("%.*s", (int)strcspn(line, "\n"), line));
        fclose(in);
        struct text whole = join_lines(&fixture.lines, 0, fixture.lines.count);
        fixture.report = read_files(&whole, 1);
        assert_true(number_at(fixture.report, "pauses") > 10);
        assert_number(fixture.report, "lines_not_understood", 0);
        test(&fixture, &(struct random){i});
        json_decref(fixture.report);
        words_release(&fixture.lines);
        free(whole.bytes);
    }
    globfree(&found);
}

static void assert_same(const struct fixture *fixture, json_t *report, const char *key,
                        const char *how)
{
    if (!json_equal(value_at(fixture->report, key), value_at(report, key)))
        fail_msg("%s, %s: %s is %s, not %s", fixture->path, how, key,
                 json_dumps(value_at(report, key), JSON_ENCODE_ANY),
                 json_dumps(value_at(fixture->report, key), JSON_ENCODE_ANY));
}

static void assert_same_tallies(const struct fixture *fixture, json_t *report, const char *how)
{
    const char *keys[] = {
        "cause_details",        "pause_percentiles", "cancellations",    "jdk", "gc", "jvm",
        "lines_not_understood", "warnings",          "allocation_stalls"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_same(fixture, report, keys[i], how);
}

static const char *const prefixes[] = {
    "",
    "2024-05-01T10:00:00.123456789Z stdout F ",
    "[pod/shop-7d9f/app] ",
    "\033[36mapp_1  |\033[0m ",
    "May  1 10:00:00 host java[4711]: ",
    "INFO   | jvm 1    | 2024/05/01 10:00:00 | ",
};

static const char *const chatter[] = {
    "",
    "2024-05-01 10:00:00.123  INFO 1 --- [main] Started (in 3.2 secs)",
    "\tat java.base/java.lang.Thread.run(Thread.java:833)",
    "[GC-watcher] heap 10M->5M(20M)",
    "{\"level\":\"info\",\"message\":\"Using 4 threads\"}",
};

static void print_dressed(FILE *out, const char *line, const char *prefix, bool commas, bool json)
{
    char *text = text_format("%s%s", json ? "" : prefix, line);
    bool has_version = strstr(line, "Version") || strstr(line, "JRE");
    for (char *at = text + strlen(text) - strlen(line); commas && !has_version && *at; at++) {
        if (is_digit(at[0]) && at[1] == '.' && is_digit(at[2]))
            at[1] = ',';
    }
    if (json) {
        json_t *object = json_pack("{s:s+, s:s}", "log", text, "\n", "stream", "stdout");
        json_dumpf(object, out, JSON_COMPACT);
        json_decref(object);
    } else {
        fputs(text, out);
    }
    free(text);
}

static void read_dressed(const struct fixture *fixture, struct random *random)
{
    for (size_t round = 0; round < 2 * (COUNT_OF(prefixes) + 1); round++) {
        size_t prefix = round / 2;
        bool json = prefix == COUNT_OF(prefixes);
        const char *line_end = (const char *[]){"\n", "\r\n", "\r"}[random_below(random, 3)];
        struct text log;
        FILE *out = open_memstream(&log.bytes, &log.size);
        for (size_t i = 0; i < fixture->lines.count; i++) {
            const char *line = fixture->lines.items[i];
            /* A program is stopped during a pause, so it cannot write into an entry. */
            if (line[0] != ' ' && line[0] != '-' && random_below(random, 4) == 0)
                fprintf(out, "%s%s", chatter[random_below(random, COUNT_OF(chatter))], line_end);
            print_dressed(out, line, json ? "" : prefixes[prefix], round % 2, json);
            fputs(line_end, out);
        }
        fclose(out);
        json_t *report = read_files(&log, 1);
        const char *how = json ? "as JSON" : prefixes[prefix];
        assert_same_tallies(fixture, report, how);
        assert_same(fixture, report, "allocation", how);
        assert_same(fixture, report, "start", how);
        assert_same(fixture, report, "seconds", how);
        json_decref(report);
        free(log.bytes);
    }
}

static void prefixes_output_commas_and_line_ends_change_nothing(void **state)
{
    for_each_fixture(read_dressed);
}

#define SHORTEST_FILE_LINES 8

/* JDK 8 rotates between pauses, and unified logging after any line. */
static size_t pick_cut(const struct fixture *fixture, size_t from, size_t reach,
                       struct random *random)
{
    bool legacy = strstr(fixture->path, "jdk8") != NULL;
    size_t cut = from + SHORTEST_FILE_LINES + random_below(random, reach);
    while (legacy && cut < fixture->lines.count && strchr(" -", fixture->lines.items[cut][0]))
        cut++;
    return cut < fixture->lines.count ? cut : fixture->lines.count;
}

static void read_rotated(const struct fixture *fixture, struct random *random)
{
    if (json_is_null(value_at(fixture->report, "seconds")))
        return; /* with neither ids nor times, nothing says which files are neighbours */
    for (int round = 0; round < 100; round++) {
        struct text files[4];
        char how[64] = "cut before lines";
        size_t from = 0, count = fixture->lines.count;
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            size_t to =
                i == COUNT_OF(files) - 1 ? count : pick_cut(fixture, from, count / 2, random);
            snprintf(how + strlen(how), sizeof how - strlen(how), " %zu", to + 1);
            size_t place = random_below(random, i + 1);
            files[i] = join_lines(&fixture->lines, from, to);
            struct text moved = files[place];
            files[place] = files[i];
            files[i] = moved;
            from = to;
        }
        json_t *report = read_files(files, COUNT_OF(files));
        assert_same_tallies(fixture, report, how);
        json_decref(report);
        for (size_t i = 0; i < COUNT_OF(files); i++)
            free(files[i].bytes);
    }
}

static void a_rotated_set_in_any_order_gives_the_whole(void **state)
{
    for_each_fixture(read_rotated);
}

static void assert_same_count(const struct fixture *fixture, json_t *report, const char *how)
{
    const char *keys[] = {"collections", "pauses", "lines_not_understood", "warnings"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_same(fixture, report, keys[i], how);
}

static void read_joined(const struct fixture *fixture, struct random *random)
{
    if (strstr(fixture->path, "jdk8"))
        return; /* its entries have no ids to be joined by */
    size_t count = fixture->lines.count;
    for (int round = 0; round < 100; round++) {
        size_t first = pick_cut(fixture, count / 8, count / 3, random);
        size_t second = pick_cut(fixture, first + count / 8, count / 4, random);
        struct text parts[] = {join_lines(&fixture->lines, 0, first),
                               join_lines(&fixture->lines, first, second),
                               join_lines(&fixture->lines, second, count)};
        size_t a = random_below(random, 3), b = (a + 1 + random_below(random, 2)) % 3;
        char *text = text_format("%s%s%s", parts[a].bytes, parts[b].bytes, parts[3 - a - b].bytes);
        char *how = text_format("cut before lines %zu and %zu, parts %zu and %zu first", first + 1,
                                second + 1, a, b);
        json_t *report = read_log(text);
        assert_same_count(fixture, report, how);
        json_decref(report);
        free(how);
        free(text);
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            free(parts[i].bytes);
    }
}

static void files_joined_in_any_order_count_once(void **state)
{
    for_each_fixture(read_joined);
}

static void read_jostled(const struct fixture *fixture, struct random *random)
{
    if (strstr(fixture->path, "jdk8"))
        return; /* an entry's lines mean nothing in another order */
    for (int round = 0; round < 100; round++) {
        struct words lines = {0};
        words_extend(&lines, &fixture->lines);
        for (size_t i = 30; i + 4 < lines.count; i += 4 + random_below(random, 8)) {
            char *moved = lines.items[i], **place = &lines.items[i + 1 + random_below(random, 3)];
            lines.items[i] = *place;
            *place = moved;
        }
        struct text log = join_lines(&lines, 0, lines.count);
        json_t *report = read_files(&log, 1);
        assert_same_count(fixture, report, "with lines swapped");
        json_decref(report);
        free(log.bytes);
        words_release(&lines);
    }
}

static void lines_slightly_out_of_order_count_once(void **state)
{
    for_each_fixture(read_jostled);
}

static bool has_pause(json_t *report, json_t *wanted)
{
    size_t i, j;
    json_t *record, *pause;
    json_array_foreach (value_at(report, "records"), i, record) {
        json_array_foreach (json_object_get(record, "pauses"), j, pause) {
            if (json_equal(json_object_get(pause, "seconds"), json_object_get(wanted, "seconds")))
                return true;
        }
    }
    return false;
}

static void read_cut(const struct fixture *fixture, struct random *random)
{
    struct text whole = join_lines(&fixture->lines, 0, fixture->lines.count);
    for (int round = 0; round < 50; round++) {
        size_t from = random_below(random, whole.size);
        struct text part = {whole.bytes + from, random_below(random, whole.size - from + 1)};
        json_t *report = read_files(&part, 1), *record, *pause, *count;
        const char *cause;
        json_object_foreach (value_at(report, "causes"), cause, count)
            assert_in_range(
                json_integer_value(count), 1,
                json_integer_value(json_object_get(value_at(fixture->report, "causes"), cause)));
        size_t i, j;
        json_array_foreach (value_at(report, "records"), i, record) {
            json_array_foreach (json_object_get(record, "pauses"), j, pause) {
                /* The exception is a young pause cut off from the full one inside it. */
                if (!has_pause(fixture->report, pause) && number_at(record, "line_number") > 3)
                    fail_msg("%s from byte %zu: %s", fixture->path, from, json_dumps(record, 0));
            }
        }
        assert_in_range(number_at(report, "lines_not_understood"), 0, 3);
        json_decref(report);
    }
    free(whole.bytes);
}

static void a_log_cut_at_any_bytes_invents_nothing(void **state)
{
    for_each_fixture(read_cut);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_made_up_run_reads_back_under_every_set_of_decorators),
        cmocka_unit_test(dates_agree_with_libc),
        cmocka_unit_test(prefixes_output_commas_and_line_ends_change_nothing),
        cmocka_unit_test(a_rotated_set_in_any_order_gives_the_whole),
        cmocka_unit_test(files_joined_in_any_order_count_once),
        cmocka_unit_test(lines_slightly_out_of_order_count_once),
        cmocka_unit_test(a_log_cut_at_any_bytes_invents_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
