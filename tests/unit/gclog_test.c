/* One awkward piece of log at a time, with the right answer worked out beside it. */
#include <unistd.h>

#include "collectors/readers/gclog/reader.h"
#include "collectors/readers/gclog/window.h"
#include "tests/unit/gclog_reading.h"

#define MB (1024.0 * 1024)

static void start_and_end_lines_make_one_record(void **state)
{
    json_t *log =
        read_log("[2024-02-29T23:30:00.000-0130][0.010s][info][gc] Using G1\n"
                 "[2024-02-29T23:30:01.000-0130][1.010s][info][gc,start] GC(0) Pause Young (Mixed) "
                 "(G1 Evacuation Pause)\n"
                 "[2024-02-29T23:30:01.020-0130][1.030s][info][gc,phases] GC(0)   Other: 0.3ms\n"
                 "[2024-02-29T23:30:01.020-0130][1.030s][info][gc   ] GC(0) Pause Young (Mixed) "
                 "(G1 Evacuation Pause) (Evacuation Failure: Pinned) 24M->11M(256M) 20.000ms\n");
    assert_json(log, "causes", "{'G1 Evacuation Pause': 1}");
    assert_json(log, "records/0/kind", "'mixed'");
    assert_json(log, "records/0/time", "'2024-03-01T01:00:01.000Z'");
    assert_number(log, "records/0/uptime_seconds", 1.010);
    assert_number(log, "records/0/pause_seconds", 0.020);
    assert_number(log, "records/0/heap_before_bytes", 24 * MB);
    assert_number(log, "records/0/heap_after_bytes", 11 * MB);
    assert_number(log, "records/0/heap_capacity_bytes", 256 * MB);
    assert_number(log, "records/0/line_number", 2);
    assert_json(log, "records/0/complete", "true");
    assert_number(log, "gc_lines", 4);
    json_decref(log);
}

static void a_full_collection_inside_a_young_one_pauses_once(void **state)
{
    json_t *log =
        read_log("[0.0s] Using Serial\n"
                 "[1.0s] GC(0) Pause Young (Allocation Failure) 30M->10M(99M) 5.000ms\n"
                 "[2.0s] GC(2) Pause Full (Allocation Failure) 90M->40M(99M) 100.000ms\n"
                 "[2.0s] GC(1) Pause Young (Allocation Failure) 90M->40M(99M) 103.000ms\n");
    assert_number(log, "collections", 3);
    assert_number(log, "pause_seconds", 0.108);
    assert_number(log, "allocation/bytes_per_second", 80 * MB);
    assert_json(log, "warnings", "[]");
    json_decref(log);
}

static void zgc_cycles_may_overlap(void **state)
{
    json_t *log =
        read_log("[0.0s] Using The Z Garbage Collector\n"
                 "[1.0s] GC(0) Major Collection (Warmup)\n"
                 "[1.0s] GC(0) Y: Pause Mark Start (Major) 0.010ms\n"
                 "[1.0s] GC(0) Y: Used:  14M (14%)  12M (12%)\n"
                 "[1.0s] GC(0) Y: Promoted:  -  -  0M (0%)  0M (0%)\n"
                 "[1.1s] GC(1) Minor Collection (Allocation Rate)\n"
                 "[1.1s] GC(1) y: Pause Mark Start 0.200ms\n"
                 "[1.1s] Allocation Stall (pool (1)) 9.000ms\n"
                 "[1.2s] GC(0) O: Pause Mark End 0.020ms\n"
                 "[1.2s] GC(1) y: Used:  40M (40%)  15M (15%)\n"
                 "[1.2s] GC(1) y: Reclaimed:  -  -  1M (1%)  30M (30%)\n"
                 "[1.2s] GC(1) y: Promoted:  -  -  0M (0%)  7M (7%)\n"
                 "[1.2s] GC(1) Minor Collection (Allocation Rate) 50M(50%)->25M(25%) 0.100s\n"
                 "[1.7s] GC(0) O: Reclaimed:  -  -  0M (0%)  10M (10%)\n"
                 "[1.7s] GC(0) Major Collection (Warmup) 40M(40%)->35M(35%) 0.700s\n"
                 "[1.8s] GC(2) Major Collection (Proactive)\n"
                 "[1.8s] GC(2) Major Collection (Proactive) Aborted\n");
    assert_json(log, "causes", "{'Warmup': 1, 'Allocation Rate': 1, 'Proactive': 1}");
    assert_number(log, "records/0/pause_seconds", 0.0002);
    assert_number(log, "records/1/pause_seconds", 0.00003);
    assert_number(log, "allocation/bytes", (15 - 12 + 30 + 7) * MB);
    assert_number(log, "allocation/seconds", 0.2);
    assert_number(log, "allocation_stalls/worst_seconds", 0.009);
    assert_number(log, "incomplete_collections", 0);
    json_decref(log);
}

static void what_a_log_leaves_out_is_not_zero(void **state)
{
    json_t *log = read_log("[1.2s][info][gc] GC(0) Garbage Collection (Warmup) 10M(1%)->8M(1%)\n"
                           "[2.2s][info][gc] GC(1) Garbage Collection (Warmup) 20M(2%)->8M(1%)\n");
    assert_json(log, "pause_seconds", "null");
    assert_json(log, "allocation", "null");
    assert_contains(json_string_value(value_at(log, "unavailable/pauses")), "-Xlog:gc*");
    assert_contains(json_string_value(value_at(log, "unavailable/allocation")), "-Xlog:gc*");
    json_decref(log);
}

static void shenandoah_takes_its_causes_from_triggers(void **state)
{
    json_t *log = read_log("Using Shenandoah\n"
                           "Trigger: Metadata GC Threshold\n"
                           "GC(0) Pause Init Mark (unload classes) 0.100ms\n"
                           "Cancelling GC: Allocation Failure\n"
                           "Trigger (Young): Handle Allocation Failure\n"
                           "Trigger (Young): Free (3653K) is below minimum threshold (13107K)\n"
                           "GC(1) Cancelling GC: Upgrade To Full GC\n"
                           "GC(1) Pause Degenerated GC (Mark) 114M->113M(128M) 19.000ms\n"
                           "Trigger: Implicit GC request (Heap Dump Initiated GC)\n"
                           "GC(2) Pause Full 114M->114M(128M) 16.000ms\n"
                           "Trigger (Global): GC request (System.gc())\n"
                           "GC(3) Concurrent reset 0.100ms\n");
    assert_json(log, "causes",
                "{'Concurrent GC': 1, 'Allocation Failure': 1, 'Heap Dump Initiated GC': 1, "
                "'System.gc()': 1}");
    assert_json(log, "cancellations", "{'Allocation Failure': 1, 'Upgrade To Full GC': 1}");
    assert_json(log, "records/1/kind", "'degenerated'");
    assert_json(log, "records/3/line", "'Trigger (Global): GC request (System.gc())'");
    json_decref(log);
}

static void a_cycle_cancelled_before_it_starts_is_no_collection(void **state)
{
    json_t *log = read_log("[info][gc] Using Shenandoah\n"
                           "[info][gc] Trigger: Learning 1 of 5\n"
                           "[info][gc] GC(0) Cancelled\n"
                           "[info][gc] GC(0) Preparation for old generation cycle was cancelled\n"
                           "[info][gc] GC(0) Bootstrap cycle for old generation was cancelled\n"
                           "[info][gc] Trigger: Handle Allocation Failure\n"
                           "[info][gc] GC(1) Pause Degenerated GC (Outside of Cycle) "
                           "121M->1M(128M) 12.202ms\n");
    assert_json(log, "causes", "{'Allocation Failure': 1}");
    assert_number(log, "lines_not_understood", 0);
    json_decref(log);
}

static void shenandoah_on_jdk_8_has_no_ids(void **state)
{
    json_t *log = read_log("Trigger: Learning 1 of 5. Free (45M) is below initial threshold (46M)\n"
                           "0.400: [Concurrent reset, 0.100 ms]\n"
                           "0.410: [Pause Init Mark (process weakrefs), start]\n"
                           "0.411: [Pause Init Mark (process weakrefs), 1.000 ms]\n"
                           "0.420: [Pause Final Mark, 2.000 ms]\n"
                           "0.430: [Concurrent cleanup 20M->5M(64M), 0.050 ms]\n"
                           "Trigger: Explicit GC request (System.gc())\n"
                           "0.900: [Concurrent reset, 0.100 ms]\n"
                           "0.910: [Pause Init Mark, 4.000 ms]\n");
    assert_json(log, "causes", "{'Concurrent GC': 1, 'System.gc()': 1}");
    assert_number(log, "pause_seconds", 0.007);
    assert_json(log, "gc", "'shenandoah'");
    json_decref(log);
}

static void legacy_entries_survive_other_threads(void **state)
{
    json_t *log = read_log(
        "1.500: [GC (Allocation Failure) 1.500: [ParNew (promotion failed): 9K->9K(9K), 0.0100000 "
        "secs]"
        "1.510: [CMS1.520: [CMS-concurrent-sweep: 0.002/0.002 secs] [Times: user=0.00 sys=0.00, "
        "real=0.00 secs]\n"
        " (concurrent mode failure): 80K->70K(87K), 0.0300000 secs] 120K->70K(126K), "
        "[Metaspace: 7K->7K(1056K)], 0.0450000 secs] [Times: user=0.03 sys=0.00, real=0.04 secs]\n"
        "2.0002.000: : [GC pause (G1 Evacuation Pause) (young)[GC concurrent-mark-end, 0.5 secs]\n"
        "-- 121M->120M(128M), 0.0030000 secs]\n");
    assert_json(log, "records/0/kind", "'full'");
    assert_number(log, "records/0/pause_seconds", 0.045);
    assert_number(log, "records/0/heap_before_bytes", 120 * 1024);
    assert_number(log, "records/0/heap_after_bytes", 70 * 1024);
    assert_number(log, "records/1/pause_seconds", 0.003);
    assert_true(number_at(log, "records/1/uptime_seconds") <= 2);
    assert_number(log, "lines_not_understood", 0);
    json_decref(log);
}

static void a_scavenge_inside_a_remark_pauses_once(void **state)
{
    json_t *log = read_log(
        "5.000: [GC (CMS Final Remark) [YG occupancy: 9 K (78 K)]5.000: [GC (CMS Final Remark) "
        "5.000: [ParNew: 9K->1K(78K), 0.0090000 secs] 29K->21K(253K), 0.0100000 secs] [Times: "
        "user=0.01 sys=0.00, real=0.01 secs]\n"
        "5.010: [Rescan (parallel) , 0.0020000 secs][1 CMS-remark: 20K(174K)] 21K(253K), 0.0160000 "
        "secs]\n");
    assert_json(log, "causes", "{'CMS Final Remark': 2}");
    assert_number(log, "pause_seconds", 0.016);
    assert_number(log, "lines_not_understood", 0);
    json_decref(log);

    log = read_log("[GC (CMS Final Remark) [GC (CMS Final Remark)  25K->8K(126K), 0.0100000 secs]\n"
                   " 8K(126K), 0.0160000 secs]\n");
    assert_number(log, "pause_seconds", 0.016);
    json_decref(log);

    log = read_log("GC(9) Pause Young (CMS Final Remark) 8M->8M(123M) 10.000ms\n"
                   "GC(6) Pause Remark 8M->8M(123M) 16.000ms\n");
    assert_number(log, "pause_seconds", 0.016);
    json_decref(log);
}

static void a_class_histogram_inside_an_entry_is_passed_over(void **state)
{
    json_t *log =
        read_log("0.153: [Full GC (System.gc()) 0.157: [Class Histogram (before full gc): \n"
                 "   1:    59    2048  [Ljava.lang.String;\n"
                 "   2:     8     640  [[S\n"
                 ", 0.0020000 secs]\n"
                 " 30041K->259K(128M), 0.0110000 secs]\n");
    assert_number(log, "pause_seconds", 0.011);
    assert_number(log, "records/0/heap_after_bytes", 259 * 1024);
    json_decref(log);
}

static void g1_on_jdk_8_gives_its_heap_after_the_entry(void **state)
{
    json_t *log =
        read_log("7.203: #4: [GC pause (GCLocker Initiated GC) (mixed), 0.0024360 secs]\n"
                 "      [GC Worker Start (ms): Min: 7203.2, Avg: 7203.3, Max: 7203.4, Diff: 0.3]\n"
                 "   [Eden: 5120.0K(5120.0K)->0.0B(3072.0K) Survivors: 0.0B->1024.0K Heap: "
                 "17.5M(32.0M)->512.0K(64.0M)]\n");
    assert_number(log, "collections", 1);
    assert_number(log, "records/0/id", 4);
    assert_json(log, "records/0/kind", "'mixed'");
    assert_number(log, "records/0/heap_before_bytes", 17.5 * MB);
    assert_number(log, "records/0/heap_after_bytes", 0.5 * MB);
    assert_number(log, "records/0/heap_capacity_bytes", 64 * MB);
    json_decref(log);
}

static void allocation_leaves_out_a_sweep(void **state)
{
    json_t *log = read_log("[1.0s] GC(0) Pause Young (Allocation Failure) 90M->60M(99M) 1.000ms\n"
                           "[2.0s] GC(1) Pause Remark 70M->70M(99M) 1.000ms\n"
                           "[2.0s] GC(1) Concurrent Sweep\n"
                           "[2.5s] GC(1) Concurrent Sweep 500.000ms\n"
                           "[4.0s] GC(2) Pause Young (Allocation Failure) 75M->20M(99M) 1.000ms\n"
                           "[5.0s] GC(3) Pause Young (Allocation Failure) 30M->20M(99M) 1.000ms\n");
    assert_number(log, "allocation/seconds", 2);
    assert_number(log, "allocation/bytes_per_second", 10 * MB);
    json_decref(log);
}

static void damaged_lines_are_counted_and_shown(void **state)
{
    json_t *log = read_log("[0.0s][info][gc] Using G1\n"
                           "[1.0s][info][gc] GC(0) Pause Sideways 1M->1M(2M) 1.000ms\n"
                           "[1.1s][info][gc] Something new\n"
                           "[1.1s][debug][gc] Something chatty\n"
                           "[1.1s][info][gc,heap] GC(0) Some detail\n"
                           "[GC-worker-1] the program's own line\n"
                           "[2.0s][info][gc] GC(1) Pause Full (System.gc()) 9M->1M(20M) 12");
    assert_number(log, "lines_not_understood", 3);
    assert_number(log, "first_line_not_understood/line_number", 2);
    assert_json(log, "first_line_not_understood/reason", "'tare does not know this message'");
    assert_json(log, "causes", "{'System.gc()': 1}");
    assert_json(log, "records/0/pauses", "[]");
    assert_number(log, "incomplete_collections", 1);
    json_decref(log);

    log = read_log(": 8704K->1088K(9792K), 0.0039555 secs] 8704K->1634K(31680K), 0.0041700 secs]\n"
                   "2.000: [Full GC (Ergonomics) [PSYoungGen: 1K->0K(9K)] [ParOld\n"
                   "3.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n");
    assert_number(log, "lines_not_understood", 2);
    assert_json(log, "first_line_not_understood/reason",
                "'it ends an entry whose start is missing'");
    assert_json(log, "causes", "{'Ergonomics': 1, 'Allocation Failure': 1}");
    assert_number(log, "pause_seconds", 0.002);
    json_decref(log);
}

static void numbers_too_large_are_not_read(void **state)
{
    json_t *log = read_log("[99999999999999999999.0s] GC(0) Pause Full (System.gc()) "
                           "9M->1M(20M) 99999999999999999.000ms\n");
    assert_number(log, "lines_not_understood", 1);
    assert_json(log, "records/0/uptime_seconds", "null");
    json_decref(log);
}

static void a_line_past_the_limit_costs_only_itself(void **state)
{
    char *text = text_format("%*s\nGC(0) Pause Full (System.gc()) 9M->1M(20M) 1.000ms\n",
                             3 * GCLOG_LINE_BYTES, "x");
    json_t *log = read_log(text);
    assert_number(log, "records/0/line_number", 2);
    assert_contains(json_string_value(value_at(log, "warnings/0")), "line 1 of log is longer");
    json_decref(log);
    free(text);
}

static void mixed_runs_and_repeated_files_are_flagged(void **state)
{
    const char *run = "[1.0s] GC(0) Pause Young (Allocation Failure) 30M->10M(99M) 5.000ms\n"
                      "[2.0s] GC(1) Pause Young (Allocation Failure) 30M->10M(99M) 5.000ms\n";
    char *twice = text_format("%s%s", run, run);
    json_t *log = read_log(twice);
    assert_number(log, "collections", 4);
    assert_number(log, "allocation/bytes_per_second", 20 * MB);
    assert_contains(json_string_value(value_at(log, "warnings/0")), "2 JVM runs");
    json_decref(log);

    log = read_log("900.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n"
                   "1.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n");
    assert_contains(json_string_value(value_at(log, "warnings/0")), "2 JVM runs");
    json_decref(log);

    log = read_files((struct text[]){{twice, strlen(run)}, {twice, strlen(run)}}, 2);
    assert_contains(json_string_value(value_at(log, "warnings/0")), "counts twice");
    json_decref(log);
    free(twice);
}

static void a_stretch_with_lost_collections_is_not_metered(void **state)
{
    json_t *log = read_log("[1.0s] GC(0) Pause Young (Allocation Failure) 30M->10M(99M) 5.000ms\n"
                           "[2.0s] GC(1) Pause Young (Allocation Failure) 30M->10M(99M) 5.000ms\n"
                           "[6.0s] GC(5) Pause Young (Allocation Failure) 30M->10M(99M) 5.000ms\n");
    assert_number(log, "allocation/bytes_per_second", 20 * MB);
    assert_contains(json_string_value(value_at(log, "warnings/0")),
                    "skips the ids of 3 collections, first before line 3");
    json_decref(log);

    /* A rotated file can start in a major cycle that began many minor ones ago. */
    log = read_log("[1.0s] GC(5) O: Pause Mark End 0.020ms\n"
                   "[1.1s] GC(40) Minor Collection (Allocation Rate)\n");
    assert_json(log, "warnings", "[]");
    json_decref(log);
}

static void lines_that_the_jvm_dropped_are_flagged(void **state)
{
    json_t *log =
        read_log("[0.028s][warning][      ]    311 messages dropped due to async logging\n"
                 "[0.029s][info   ][gc    ] Using G1\n"
                 "     4 messages dropped due to async logging\n");
    assert_contains(json_string_value(value_at(log, "warnings/0")), "dropped 315 lines");
    json_decref(log);
}

static void a_first_uptime_that_may_be_cut_is_not_metered(void **state)
{
    json_t *log = read_log("400.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n"
                           "86401.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n"
                           "86402.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n");
    assert_number(log, "allocation/bytes_per_second", 8192);
    assert_contains(json_string_value(value_at(log, "warnings/0")), "its first uptime");
    json_decref(log);

    log = read_log("400.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n"
                   "912.000: [GC (Allocation Failure)  9K->1K(20K), 0.0020000 secs]\n");
    assert_number(log, "allocation/bytes_per_second", 16);
    assert_json(log, "warnings", "[]");
    json_decref(log);
}

static void a_damaged_arrow_gives_no_heap(void **state)
{
    json_t *log = read_log("[GC (Allocation Failure)  9K-&gt;1K(20K), 0.0020000 secs]\n");
    assert_json(log, "records/0/heap_before_bytes", "null");
    assert_number(log, "pause_seconds", 0.002);
    json_decref(log);
}

static void settings_come_from_the_first_lines(void **state)
{
    json_t *log = read_log("OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (Zulu 8.90) "
                           "(1.8.0_472-b08), built on Oct  4 2025\n"
                           "CommandLine flags: -XX:InitialHeapSize=1048576 -XX:MaxHeapSize=4194304 "
                           "-XX:+UseParallelGC \n");
    assert_json(log, "jdk", "'1.8.0_472-b08'");
    assert_json(log, "gc", "'parallel'");
    assert_number(log, "jvm/heap_max_bytes", 4 * MB);
    assert_json(log, "jvm/flags",
                "'-XX:InitialHeapSize=1048576 -XX:MaxHeapSize=4194304 -XX:+UseParallelGC'");
    json_decref(log);

    log = read_log("Version: 3.1 of the program\nVersion: 25.0.3+9-LTS (release)\n"
                   "CPUs: 64 total, 4 available\nMax Capacity: 2G\nSoft Max Capacity: 1G\n"
                   "Using The Z Garbage Collector\nUsing G1-like settings\n");
    assert_json(log, "jdk", "'25.0.3+9-LTS'");
    assert_json(log, "gc", "'z'");
    assert_number(log, "jvm/cpus", 4);
    assert_number(log, "jvm/heap_max_bytes", 2048 * MB);
    json_decref(log);
}

static bool recognises(const char *text)
{
    return gclog_recognises((const unsigned char *)text, strlen(text));
}

static void a_programs_own_log_is_no_gc_log(void **state)
{
    assert_false(recognises("[2024-01-01T10:00:00.000+0000][info] Using cache\n"
                            "Trigger: nightly job\nCPUs: 2 total, 2 available\n[GC-1] tick\n"));
    assert_true(recognises("hello\n[0.004s][info][gc] Using Serial"));
    assert_true(recognises("[GC (Allocation Failure)  9K->1K(20K), 0.002 secs]\n"));
}

static void keep_proof(void *context, const char *cause, bool cancellation,
                       const struct gclog_quote *line)
{
    if (strcmp(cause, "System.gc()") == 0)
        *(struct gclog_quote *)context = *line;
}

static void a_growing_log_shows_a_cause_before_its_collection_ends(void **state)
{
    struct gclog_quote proof = {0};
    struct gclog_reader *reader =
        gclog_reader_create((struct gclog_listener){NULL, keep_proof, &proof});
    const char *first = "Using Shenandoah\nTrigger: Explicit GC request (System.g";
    const char *second = "c())\nGC(0) Concurrent reset\n";
    gclog_reader_feed(reader, first, strlen(first));
    assert_int_equal(proof.number, 0);
    gclog_reader_feed(reader, second, strlen(second));
    assert_int_equal(proof.number, 2);
    assert_string_equal(proof.text, "Trigger: Explicit GC request (System.gc())");
    gclog_reader_destroy(reader);
}

/* The window is in milliseconds from 2024-01-01T00:00Z. */
static json_t *window_of(const char *log, int64_t from_ms, int64_t to_ms, struct error *err)
{
    char path[] = "/tmp/tare-window-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, log, strlen(log)), strlen(log));
    close(file);
    int64_t zero_ms = 1704067200000;
    json_t *window =
        gclog_window(path, (zero_ms + from_ms) * 1000000, (zero_ms + to_ms) * 1000000, NULL, err);
    unlink(path);
    return window;
}

static void a_flat_heap_does_not_grow(void **state)
{
    const char *log =
        "[2024-01-01T00:00:01.013+0000] GC(0) Pause Young (Normal) 90M->37M(99M) 1.1ms\n"
        "[2024-01-01T00:00:01.377+0000] GC(1) Pause Young (Normal) 90M->37M(99M) 1.7ms\n"
        "[2024-01-01T00:00:02.931+0000] GC(2) Pause Young (Normal) 90M->37M(99M) 1.3ms\n";
    json_t *window = window_of(log, 0, 4000, &(struct error){0});
    const json_t *growth = json_object_get(window, "growth_bytes_per_second");
    assert_true(json_is_real(growth) && json_real_value(growth) == 0);
    json_decref(window);
}

static void a_window_holds_what_starts_in_it(void **state)
{
    const char *log =
        "[2024-01-01T01:00:01.010+0100] GC(0) Pause Young (Normal) (G1 Evacuation Pause) "
        "9M->1M(20M) 10.000ms\n"
        "[2024-01-01T01:00:01.010+0100] GC(1) Concurrent Mark Cycle\n"
        "[2024-01-01T01:00:02.002+0100] GC(1) Pause Remark 9M->9M(20M) 2.000ms\n"
        "[2024-01-01T01:00:03.500+0100] GC(2) Pause Full (System.gc()) 9M->1M(20M) 600.000ms\n";
    struct error err;
    json_t *window = window_of(log, 1500, 3000, &err);
    assert_json(window, "",
                "{'collections': 1, 'pauses': 2, 'pause_seconds': 0.602, 'worst_pause_seconds': "
                "0.6, 'causes': {'System.gc()': 1}, 'full_collections': 1.0}");
    json_decref(window);
    window = window_of(log, 1000, 2000, &err);
    assert_number(window, "collections", 2);
    assert_number(window, "pause_seconds", 0.010);
    json_decref(window);
}

static void a_window_is_zero_only_if_the_log_says_so(void **state)
{
    struct error err;
    const char *quiet[] = {"[2024-01-01T00:00:00.000+0000][0.004s][info][gc] Using G1\n", ""};
    for (size_t i = 0; i < COUNT_OF(quiet); i++) {
        json_t *window = window_of(quiet[i], 0, 9000, &err);
        assert_json(window, "",
                    "{'collections': 0, 'pauses': 0, 'pause_seconds': 0.0, 'worst_pause_seconds': "
                    "0.0, 'causes': {}, 'full_collections': 0.0}");
        json_decref(window);
    }
    assert_null(window_of("hello\n", 0, 9000, &err));
    assert_contains(err.message, "no line of a GC log");
    assert_null(
        window_of("[1.0s] GC(0) Pause Full (System.gc()) 9M->1M(20M) 1.000ms\n", 0, 9000, &err));
    assert_contains(err.message, "no dates");
    assert_null(window_of("Using The Z Garbage Collector\n"
                          "[1704067201000ms] GC(0) Garbage Collection (Warmup) 9M(9%)->1M(1%)\n",
                          0, 9000, &err));
    assert_contains(err.message, "ZGC's pauses");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(start_and_end_lines_make_one_record),
        cmocka_unit_test(a_full_collection_inside_a_young_one_pauses_once),
        cmocka_unit_test(zgc_cycles_may_overlap),
        cmocka_unit_test(what_a_log_leaves_out_is_not_zero),
        cmocka_unit_test(shenandoah_takes_its_causes_from_triggers),
        cmocka_unit_test(a_cycle_cancelled_before_it_starts_is_no_collection),
        cmocka_unit_test(shenandoah_on_jdk_8_has_no_ids),
        cmocka_unit_test(legacy_entries_survive_other_threads),
        cmocka_unit_test(a_scavenge_inside_a_remark_pauses_once),
        cmocka_unit_test(a_class_histogram_inside_an_entry_is_passed_over),
        cmocka_unit_test(g1_on_jdk_8_gives_its_heap_after_the_entry),
        cmocka_unit_test(allocation_leaves_out_a_sweep),
        cmocka_unit_test(damaged_lines_are_counted_and_shown),
        cmocka_unit_test(numbers_too_large_are_not_read),
        cmocka_unit_test(a_line_past_the_limit_costs_only_itself),
        cmocka_unit_test(mixed_runs_and_repeated_files_are_flagged),
        cmocka_unit_test(a_stretch_with_lost_collections_is_not_metered),
        cmocka_unit_test(lines_that_the_jvm_dropped_are_flagged),
        cmocka_unit_test(a_first_uptime_that_may_be_cut_is_not_metered),
        cmocka_unit_test(a_damaged_arrow_gives_no_heap),
        cmocka_unit_test(settings_come_from_the_first_lines),
        cmocka_unit_test(a_programs_own_log_is_no_gc_log),
        cmocka_unit_test(a_growing_log_shows_a_cause_before_its_collection_ends),
        cmocka_unit_test(a_flat_heap_does_not_grow),
        cmocka_unit_test(a_window_holds_what_starts_in_it),
        cmocka_unit_test(a_window_is_zero_only_if_the_log_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
