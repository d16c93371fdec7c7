/* Random profiles in the agent's format go through every rule and format, whole and damaged. */
#include "unit.h"

#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/random.h"
#include "collectors/readers/profile/fold.h"
#include "collectors/readers/profile/pprof_file.h"
#include "collectors/readers/profile/snapshot.h"
#include "collectors/readers/profile/thread_dump.h"
#include "os/os.h"
#include "reports/export/pprof.h"
#include "reports/terminal/snapshot.h"

#define ROUNDS 150
#define MOST_BYTES (1 << 16)

struct file {
    char bytes[MOST_BYTES];
    size_t size;
};

static const char *const names[] = {"a.B.c", "x;y z", "\"quoted\"", "größe",
                                    "[[I",   "Lp/Q;", "main"};

static struct file random_journal(struct random *random, long long *total)
{
    struct file file;
    FILE *out = fmemopen(file.bytes, sizeof file.bytes, "w");
    fputs("tare-profile 1\ntype heap_alloc 1024 1 1 1\n", out);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        fprintf(out, "name %s\n", names[i]);
    for (int stack = 0; stack < 8; stack++) {
        fputs("stack", out);
        for (uint64_t depth = 1 + random_below(random, 4); depth; depth--)
            fprintf(out, " %d", 1 + (int)random_below(random, 4));
        fputs("\n", out);
    }
    *total = 0;
    for (uint64_t left = 1 + random_below(random, 40); left; left--) {
        int bytes = 1 + (int)random_below(random, 50);
        fprintf(out, "sample heap_alloc 1 %d %d %d 2000 %d\n", 1 + (int)random_below(random, 8),
                (int)random_below(random, 8), 5 + (int)random_below(random, 2), bytes);
        *total += bytes;
    }
    fputs("end\n", out);
    file.size = (size_t)ftell(out);
    fclose(out);
    return file;
}

static json_t *fold(const struct file *file, json_t *request, struct error *err)
{
    struct input *input = input_from_memory("file", file->bytes, file->size, err);
    json_t *snapshot = input ? snapshot_read(input, request, err) : NULL;
    input_close(input);
    json_decref(request);
    return snapshot;
}

static json_t *random_request(struct random *random)
{
    return json_pack("{s{ss sb sb si}}", "rule", "granularity",
                     random_below(random, 2) ? "method" : "trace", "by_thread",
                     (int)random_below(random, 2), "by_type", (int)random_below(random, 2), "min",
                     (int)random_below(random, 40));
}

static struct file as_json(const json_t *snapshot)
{
    struct file file;
    file.size = json_dumpb(snapshot, file.bytes, sizeof file.bytes, 0);
    return file;
}

/* Unpacked, so that damage reaches the format itself. */
static struct file as_pprof(const json_t *snapshot)
{
    struct error err;
    struct file file;
    int fd = os_memory_file(&err);
    assert_true(pprof_write(snapshot, dup(fd), &err));
    lseek(fd, 0, SEEK_SET);
    gzFile in = gzdopen(fd, "rb");
    file.size = (size_t)gzread(in, file.bytes, sizeof file.bytes);
    gzclose(in);
    return file;
}

static void every_rule_keeps_the_sum_and_loads_unchanged(void **state)
{
    struct random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        struct error err = {0};
        long long total;
        struct file journal = random_journal(&random, &total);
        json_t *snapshot = fold(&journal, random_request(&random), &err), *row;
        assert_non_null(snapshot);
        double sum = 0, min = document_get_number(json_object_get(snapshot, "config"), "min");
        size_t i;
        json_array_foreach (json_object_get(snapshot, "rows"), i, row) {
            assert_true(document_get_number(row, "value") > min);
            sum += document_get_number(row, "value");
        }
        assert_near(document_get_number(snapshot, "total"), sum, 0);
        assert_near(sum + document_get_number(snapshot, "left_out"), (double)total, 0);
        for (int format = 0; format < 2; format++) {
            struct file saved = (format ? as_pprof : as_json)(snapshot);
            json_t *loaded = fold(&saved, json_object(), &err);
            assert_true(json_equal(loaded, snapshot));
            json_decref(loaded);
        }
        json_decref(snapshot);
    }
}

static void damage_gives_a_snapshot_or_an_error(void **state)
{
    struct random random = {2};
    FILE *sink = fopen("/dev/null", "we");
    int refused = 0;
    for (int round = 0; round < 20 * ROUNDS; round++) {
        struct error err = {0};
        long long total;
        struct file file = random_journal(&random, &total);
        json_t *snapshot = fold(&file, random_request(&random), &err);
        if (round % 3)
            file = (round % 3 == 1 ? as_pprof : as_json)(snapshot);
        json_decref(snapshot);
        for (uint64_t left = 1 + random_below(&random, 3); left; left--)
            file.bytes[random_below(&random, file.size)] = (char)random_next(&random);
        file.size -= round % 5 ? 0 : random_below(&random, file.size);
        snapshot = fold(&file, json_object(), &err);
        assert_true(snapshot || err.code == EXIT_BAD_INPUT);
        refused += !snapshot;
        if (snapshot) {
            snapshot_print_table(snapshot, sink);
            snapshot_print_collapsed(snapshot, sink);
        }
        json_decref(snapshot);
    }
    fclose(sink);
    assert_in_range(refused, ROUNDS, 20 * ROUNDS - 1);
}

static void a_log_is_no_pprof_file(void **state)
{
    const char *log = "\n\n[0.004s][info][gc] Using G1\n[0.1s][info][gc] GC(0) Pause Young\n";
    assert_false(pprof_recognises((const unsigned char *)log, strlen(log)));
}

static void a_thread_dump_counts_each_java_thread_once(void **state)
{
    char text[] =
        "Full thread dump:\n\n\"a \"b\"\" #1 prio=5\n   java.lang.Thread.State: BLOCKED\n"
        "\tat p.Q.inner(Q.java:3)\n\t- waiting to lock <0x1>\n\tat p.Q.outer(Native Method)\n"
        "\n\"VM Thread\" os_prio=0 runnable\n\nFound one Java-level deadlock:\n"
        "\"a \"b\"\":\n\tat p.Q.inner(Q.java:3)\n";
    struct profiles profiles = {.of[PROFILE_THREADS] = {"dump", true, false, true, true}};
    thread_dump_add(&profiles, &profiles.of[PROFILE_THREADS].rows, text);
    json_t *rule = json_pack("{sb}", "by_thread", true);
    json_t *snapshot = profile_fold(&profiles, PROFILE_THREADS, rule, &(struct error){0});
    json_t *expected = json_pack("[{s[ss] ss sn si}]", "frames", "p.Q.inner", "p.Q.outer", "thread",
                                 "a \"b\"", "class", "value", 1);
    assert_true(json_equal(json_object_get(snapshot, "rows"), expected));
    json_decref(rule);
    json_decref(snapshot);
    json_decref(expected);
    profiles_release(&profiles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_keeps_the_sum_and_loads_unchanged),
        cmocka_unit_test(damage_gives_a_snapshot_or_an_error),
        cmocka_unit_test(a_log_is_no_pprof_file),
        cmocka_unit_test(a_thread_dump_counts_each_java_thread_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
