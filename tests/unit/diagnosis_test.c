/* The diagnosis against brute force, and its rules on made-up runs. */
#include "base/random.h"
#include "collectors/readers/diagnosis/diagnosis.h"
#include "tests/unit/gclog_reading.h"

#define MB (1LL << 20)
#define MS 1000000LL
#define HEAP_MB 1000

struct made_up {
    enum gc_kind kind;
    int64_t start_ms, pause_ms, after_mb;
    const char *cause;
};

static json_t *diagnose(const struct made_up *run, size_t count, const char *gc)
{
    struct diagnosis *diagnosis = diagnosis_create();
    double paused = 0;
    for (const struct made_up *one = run; one < run + count; one++) {
        struct gc_time start = {one->start_ms * MS, GC_UNKNOWN};
        paused += (double)one->pause_ms / 1000;
        diagnosis_add_collection(
            diagnosis, &(struct gc_collection){
                           .kind = one->kind,
                           .cause = one->cause ? one->cause : "Allocation Failure",
                           .start = start,
                           .end = {(one->start_ms + one->pause_ms) * MS, GC_UNKNOWN},
                           .heap_before_bytes = (one->after_mb + 100) * MB,
                           .heap_after_bytes = one->after_mb * MB,
                           .heap_capacity_bytes = HEAP_MB * MB,
                           .spaces = &GC_NO_SPACES,
                           .pauses = &(struct gc_pause){"Pause", start, one->pause_ms * MS},
                           .pause_count = 1});
    }
    json_t *report =
        json_pack("{ss s{sI} sI sf s{}}", "gc", gc, "jvm", "heap_max_bytes", HEAP_MB * MB,
                  "collections", (json_int_t)count, "pause_seconds", paused, "unavailable");
    diagnosis_finish(diagnosis, &(struct diagnosis_source){.with_timeline = true}, report);
    return report;
}

static void make_random_run(struct made_up *run, size_t count, struct random *random)
{
    int64_t now_ms = (int64_t)random_below(random, 1000000);
    uint64_t longest_gap_ms = 1 + random_below(random, 200);
    for (size_t i = 0; i < count; i++) {
        run[i] = (struct made_up){GC_YOUNG, now_ms, 1 + (int64_t)random_below(random, 300),
                                  (int64_t)random_below(random, 900)};
        now_ms += run[i].pause_ms + (int64_t)random_below(random, longest_gap_ms * 4);
    }
}

static int64_t most_paused_ms(const struct made_up *run, size_t count, int64_t length_ms)
{
    int64_t most = 0;
    for (int64_t from = 0; from < run[count - 1].start_ms + 300; from += length_ms / 4) {
        int64_t sum = 0;
        for (size_t i = 0; from + length_ms > run[0].start_ms && i < count; i++) {
            int64_t start = run[i].start_ms, end = start + run[i].pause_ms;
            int64_t ms =
                (end < from + length_ms ? end : from + length_ms) - (start > from ? start : from);
            sum += ms > 0 ? ms : 0;
        }
        most = sum > most ? sum : most;
    }
    return most;
}

static double extreme(json_t *series, double sign)
{
    double most = -INFINITY;
    for (size_t i = 0; i < json_array_size(series); i++) {
        if (json_is_number(json_array_get(series, i)))
            most = fmax(most, sign * json_number_value(json_array_get(series, i)));
    }
    return sign * most;
}

static void windows_and_extremes_are_exact_in_any_order(void **state)
{
    struct random random = {1};
    struct made_up run[300];
    for (int round = 0; round < 30; round++) {
        make_random_run(run, COUNT_OF(run), &random);
        double second = (double)most_paused_ms(run, COUNT_OF(run), 1000) / 1000;
        double minute = (double)most_paused_ms(run, COUNT_OF(run), 60000) / 1000;
        double worst = 0, least = INFINITY, most = 0, total = 0;
        for (size_t i = 0; i < COUNT_OF(run); i++) {
            worst = fmax(worst, (double)run[i].pause_ms / 1000);
            least = fmin(least, (double)(run[i].after_mb * MB));
            most = fmax(most, (double)(run[i].after_mb * MB));
            total += (double)run[i].pause_ms / 1000;
            size_t place = round % 2 ? random_below(&random, i + 1) : i;
            struct made_up moved = run[place];
            run[place] = run[i];
            run[i] = moved;
        }
        json_t *report = diagnose(run, COUNT_OF(run), "serial");
        json_t *timeline = value_at(report, "timeline");
        assert_number(report, "worst_second/pause_seconds", second);
        if (number_at(report, "observed_seconds") >= 60)
            assert_number(report, "worst_minute/pause_seconds", minute);
        assert_near(extreme(value_at(timeline, "causes/0/worst_pause_seconds"), 1), worst, 1e-9);
        assert_near(extreme(value_at(timeline, "heap_after_least_bytes"), -1), least, 1e-9);
        assert_near(extreme(value_at(timeline, "heap_after_most_bytes"), 1), most, 1e-9);
        json_t *paused = value_at(timeline, "causes/0/pause_seconds");
        for (size_t i = 0; i < json_array_size(paused); i++)
            total -= json_number_value(json_array_get(paused, i));
        assert_true(fabs(total) < 1e-6);
        assert_in_range(json_array_size(paused), 1024, 2048);
        json_decref(report);
    }
}

/* An hour in which the old generation's garbage grows for five minutes and is then collected. */
static json_t *saw_over(int64_t (*live_mb)(int64_t minute), bool collects_old)
{
    struct made_up run[360];
    for (int64_t i = 0; i < 360; i++) {
        int64_t garbage_mb = collects_old ? i % 30 * 5 : i;
        run[i] = (struct made_up){collects_old && !garbage_mb ? GC_FULL : GC_YOUNG, i * 10000, 20,
                                  live_mb(i / 6) + garbage_mb};
    }
    return diagnose(run, COUNT_OF(run), "parallel");
}

static int64_t steady(int64_t minute)
{
    return 300;
}

static int64_t warming_up(int64_t minute)
{
    return minute < 25 ? 20 * minute : 500;
}

static int64_t one_step(int64_t minute)
{
    return minute < 40 ? 200 : 500;
}

static int64_t leaking(int64_t minute)
{
    return 100 + 6 * minute;
}

static void only_a_floor_that_keeps_rising_is_a_leak(void **state)
{
    int64_t (*const healthy[])(int64_t) = {steady, warming_up, one_step};
    for (size_t i = 0; i < COUNT_OF(healthy); i++) {
        json_t *report = saw_over(healthy[i], true);
        assert_json(report, "findings", "[]");
        assert_number(report, "live_bytes", (double)(healthy[i](59) * MB));
        json_decref(report);
    }
    json_t *report = saw_over(leaking, true);
    assert_json(report, "findings/0/kind", "'leak'");
    assert_in_range(number_at(report, "live_growth_bytes_per_second"), MB / 11, MB / 9);
    json_decref(report);
}

static void promoted_garbage_is_not_taken_for_growth(void **state)
{
    json_t *report = saw_over(steady, false);
    assert_json(report, "findings", "[]");
    assert_json(report, "live_is_upper_bound", "true");
    assert_json(report, "live_growth_bytes_per_second", "null");
    json_decref(report);
}

static void a_full_collection_is_blamed_on_whoever_asked(void **state)
{
    const char *const kinds[][2] = {
        {"System.gc()", "'explicit-gc'"},
        {"Heap Dump Initiated GC", "'tool-induced'"},
        {"Metadata GC Clear Soft References", "'metaspace'"},
        {"G1 Compaction Pause", "'full-gc'"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct made_up run[] = {{GC_YOUNG, 0, 5, 100}, {GC_FULL, 60000, 200, 100, kinds[i][0]}};
        json_t *report = diagnose(run, COUNT_OF(run), "g1");
        assert_int_equal(json_array_size(value_at(report, "findings")), 1);
        assert_json(report, "findings/0/kind", kinds[i][1]);
        assert_number(report, "findings/0/evidence/worst/uptime_seconds", 60);
        json_decref(report);
    }
}

#define G1_PAUSE(cpu)                                                                              \
    "[0.0s][info][gc] Using G1\n"                                                                  \
    "[9.0s][info][gc,start] GC(0) Pause Young (Normal) (G1 Evacuation Pause)\n"                    \
    "[11.0s][info][gc,phases] GC(0)   Evacuate Collection Set: 120.0ms\n"                          \
    "[11.0s][info][gc,phases] GC(0)   Post Evacuate Collection Set: 1870.0ms\n"                    \
    "[11.0s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(20M) 2000.000ms\n"  \
    "[11.0s][info][gc,cpu] GC(0) " cpu " Real=2.00s\n"

static void a_long_pause_is_explained_by_its_phase_and_its_cpu(void **state)
{
    json_t *log = read_log(G1_PAUSE("User=3.90s Sys=0.01s"));
    assert_int_equal(json_array_size(value_at(log, "findings")), 1);
    assert_json(log, "findings/0/phase", "'Post Evacuate Collection Set'");
    json_decref(log);
    log = read_log(G1_PAUSE("User=0.10s Sys=0.01s"));
    assert_json(log, "findings/1/kind", "'starved'");
    assert_number(log, "findings/1/evidence/worst/line_number", 6);
    json_decref(log);
    log = read_log(G1_PAUSE("User=0.30s Sys=1.60s"));
    assert_json(log, "findings/1/kind", "'system-time'");
    json_decref(log);
}

static void failures_are_found_in_every_spelling(void **state)
{
    const char *const lines[][2] = {
        {"[1.0s] GC(4) To-space exhausted\n[1.0s] GC(4) Pause Young (Normal) (G1 Evacuation Pause) "
         "9M->9M(20M) 2.000ms\n",
         "failures/evacuation"},
        {"[1.0s] GC(4) Pause Young (Normal) (G1 Evacuation Pause) (Evacuation Failure: Allocation) "
         "9M->9M(20M) 2.000ms\n",
         "failures/evacuation"},
        {"1.000: [GC pause (G1 Evacuation Pause) (young) (to-space exhausted), 0.0020000 secs]\n",
         "failures/evacuation"},
        {"1.000: [GC pause (young)-- 9M->9M(20M), 0.0020000 secs]\n", "failures/evacuation"},
        {"1.000: [GC (Allocation Failure) --[PSYoungGen: 9K->9K(9K)] 19K->20K(20K), 0.002 secs]\n",
         "failures/promotion"},
        {"[1.0s] GC(4) Promotion failed\n[1.0s] GC(4) Pause Young (Allocation Failure) 9M->9M(20M) "
         "2.000ms\n",
         "failures/promotion"},
        {"[1.0s] GC(4) Pause Initial Mark 9M->9M(20M) 2.000ms\n[2.0s] GC(6) Pause Full (Allocation "
         "Failure) 19M->9M(20M) 90.000ms\n",
         "failures/concurrent_mode"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        json_t *log = read_log(lines[i][0]);
        assert_number(log, lines[i][1], 1);
        json_decref(log);
    }
    json_t *log = read_log("[1.0s] GC(4) Pause Young (Normal) (G1 Evacuation Pause) (Evacuation "
                           "Failure: Pinned) 9M->9M(20M) 2.000ms\n");
    assert_json(log, "findings", "[]");
    json_decref(log);
}

static void other_lines_give_findings_too(void **state)
{
    const char *const lines[][2] = {
        {"Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space",
         "'out-of-memory'"},
        {"Exception: java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler",
         "'out-of-memory'"},
        {"[2.0s][info][gc] Out Of Memory (main)", "'out-of-memory'"},
        {"[2.0s][warning][codecache] CodeCache is full. Compiler has been disabled.",
         "'code-cache'"},
        {"[2.0s][info][gc] Allocation Stall (main) 717.000ms", "'allocation-stall'"},
        {"[2.0s][info][gc,init] CPUs: 64 total, 2 available\n[2.0s][info][gc,init] Parallel "
         "Workers: 43",
         "'flags'"},
        {"[2.0s] GC(9) Pause Young (Allocation Failure) 9M->1M(20M) 2.000ms", "'logging-gap'"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *text = text_format(
            "[1.0s] GC(0) Pause Young (Allocation Failure) 9M->1M(20M) 2.000ms\n%s\n", lines[i][0]);
        json_t *log = read_log(text);
        assert_json(log, "findings/0/kind", lines[i][1]);
        json_decref(log);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_and_extremes_are_exact_in_any_order),
        cmocka_unit_test(only_a_floor_that_keeps_rising_is_a_leak),
        cmocka_unit_test(promoted_garbage_is_not_taken_for_growth),
        cmocka_unit_test(a_full_collection_is_blamed_on_whoever_asked),
        cmocka_unit_test(a_long_pause_is_explained_by_its_phase_and_its_cpu),
        cmocka_unit_test(failures_are_found_in_every_spelling),
        cmocka_unit_test(other_lines_give_findings_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
