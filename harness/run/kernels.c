#include "run/kernels.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "estimate/stopping.h"
#include "os/os.h"
#include "plan/placement/probes.h"

#define LONGEST_KERNEL_NS (60 * NS_PER_SECOND)
#define SLOWEST_CACHE_IN_MEMORIES 0.6
#define WANTED_PRECISION 0.01

static struct words command_line(const json_t *probe)
{
    struct words argv = {0};
    char *link = files_shipped("libjemalloc.so.2"), *jemalloc = realpath(link, NULL);
    if (jemalloc && document_text_is(probe, "kernel", "jemalloc")) {
        words_add(&argv, "env");
        words_take(&argv, text_format("LD_PRELOAD=%s", jemalloc));
    }
    free(link);
    free(jemalloc);
    words_take(&argv, files_shipped("tare-kernel"));
    words_add(&argv, document_get_text(probe, "kernel"));
    words_take(&argv, text_format("%.0f", document_get_number(probe, "bytes")));
    const json_t *cpus = json_object_get(probe, "cpus");
    for (size_t i = 0; i < json_array_size(cpus); i++)
        words_take(&argv, text_format("%lld", json_integer_value(json_array_get(cpus, i))));
    return argv;
}

static bool run_kernel(const struct placement *placement, const json_t *probe, int output_fd,
                       struct error *err)
{
    struct words argv = command_line(probe);
    struct os_process process = {0}, *waited = &process;
    double wanted_node = document_get_number(probe, "memory_node");
    int node = isnan(wanted_node) ? -1 : (int)wanted_node;
    bool ok = placement_lend_memory(placement, node, err) &&
              os_process_create(&argv, &(struct words){0}, output_fd, -1, &process, err);
    placement_take_back_memory(placement, node);
    if (ok) {
        os_process_start(&process);
        os_wait(&waited, 1, process.started_ns + LONGEST_KERNEL_NS);
    }
    os_process_reap(&process);
    words_release(&argv);
    if (!ok || process.status == 0)
        return ok;
    char *output = files_tail(output_fd, 1);
    error_set(err, "%s", *output ? output : "it was killed, or took over a minute");
    free(output);
    return false;
}

static void add_value(json_t *probe, const json_t *repetitions)
{
    size_t count = json_array_size(repetitions);
    double *logs = memory_new(count, sizeof *logs);
    for (size_t i = 0; i < count; i++) {
        const json_t *one = json_array_get(repetitions, i);
        double seconds = document_get_number(one, "real_seconds") /
                         document_get_number(one, "iterations") /
                         document_get_number(probe, "steps");
        logs[i] = log(document_text_is(probe, "unit", "seconds")
                          ? seconds
                          : document_get_number(probe, "bytes") / seconds);
    }
    struct interval mean = interval_of_mean(logs, count, PLAIN_ALPHA);
    json_object_set_new(
        probe, "value",
        interval_json((struct interval){exp(mean.estimate), exp(mean.low), exp(mean.high)}));
    free(logs);
}

static bool has_kernels(struct error *why_not)
{
    char *program = files_shipped("tare-kernel");
    bool found = access(program, X_OK) == 0;
    free(program);
    return found ||
           error_set(why_not, "this tare was built without Google Benchmark, or not for Linux");
}

static void measure_probe(const struct placement *placement, json_t *probe)
{
    struct error err;
    int output_fd = has_kernels(&err) ? os_memory_file(&err) : -1;
    bool ran = output_fd >= 0 && run_kernel(placement, probe, output_fd, &err);
    char *last_line = ran ? files_tail(output_fd, 1) : NULL;
    json_t *repetitions = ran ? json_loads(last_line, 0, NULL) : NULL;
    if (json_array_size(repetitions) >= FEWEST_PAIRS)
        add_value(probe, repetitions);
    else
        json_object_set_new(probe, "unavailable",
                            document_text(ran ? "it gave no times" : err.message));
    json_object_set_new(probe, "repetitions", repetitions);
    free(last_line);
    if (output_fd >= 0)
        close(output_fd);
}

static double value_of(const json_t *probe)
{
    return document_get_number(json_object_get(probe, "value"), "estimate");
}

/* A virtual machine may be shown the whole of a cache that it shares. */
static void doubt_caches(json_t *probes)
{
    double memory = NAN;
    for (size_t i = json_array_size(probes); i-- > 0;) {
        json_t *probe = json_array_get(probes, i);
        if (document_text_is(probe, "name", "memory latency")) {
            memory = value_of(probe);
        } else if (document_text_is(probe, "group", "latency") &&
                   value_of(probe) > SLOWEST_CACHE_IN_MEMORIES * memory) {
            json_object_del(probe, "value");
            json_object_del(probe, "repetitions");
            json_object_set_new(
                probe, "unavailable",
                json_sprintf("%s is as slow as memory, so someone else has most of this cache",
                             units_bytes(document_get_number(probe, "bytes")).text));
        }
    }
}

json_t *kernels_measure(const struct placement *placement, void (*announce)(const json_t *probe))
{
    json_t *probes = probes_plan(placement), *done = json_array();
    for (size_t i = 0; i < json_array_size(probes) && !os_interrupted(); i++) {
        json_t *probe = json_array_get(probes, i);
        announce(probe);
        if (!json_object_get(probe, "unavailable"))
            measure_probe(placement, probe);
        if (!os_interrupted())
            json_array_append(done, probe);
    }
    json_decref(probes);
    doubt_caches(done);
    return done;
}

json_t *kernels_noise_floor(const json_t *comparison)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    double count = document_get_number(comparison, "pairs");
    double width =
        log1p(document_get_number(overhead, "high")) - log1p(document_get_number(overhead, "low"));
    if (isnan(width))
        return json_pack("{sO ss}", "workload", json_object_get(comparison, "workload"),
                         "unavailable", "the JVM could not be compared with itself");
    struct interval scatter = interval_of_deviation(width / 2, (size_t)count);
    double each = document_get_number(comparison, "seconds") / count;
    struct interval seconds = {each * stopping_pairs_needed(scatter.estimate, WANTED_PRECISION),
                               each * stopping_pairs_needed(scatter.low, WANTED_PRECISION),
                               each * stopping_pairs_needed(scatter.high, WANTED_PRECISION)};
    return json_pack("{sO so so}", "workload", json_object_get(comparison, "workload"),
                     "pair_deviation", interval_json(scatter), "seconds_for_one_percent",
                     interval_json(seconds));
}
