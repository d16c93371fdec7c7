/* Each kernel is timed in several passes over them all, so that its figures are spread over the
 * whole run and come from different processes. */
#include "run/kernels.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "estimate/drift.h"
#include "estimate/stopping.h"
#include "os/os.h"
#include "plan/placement/probes.h"

#define LONGEST_KERNEL_NS (60 * NS_PER_SECOND)
#define PASSES 5
/* Larger blocks take seconds to prepare, and sit out every other pass. */
#define MOST_BYTES_IN_EVERY_PASS (64 << 20)
#define NOTABLE_OTHER_WORK 0.1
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
                       int64_t *cpu_ns, struct error *err)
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
    *cpu_ns += process.usage.cpu_ns;
    words_release(&argv);
    if (!ok || process.status == 0)
        return ok;
    char *output = files_tail(output_fd, 1);
    error_set(err, "%s", *output ? output : "it was killed, or took over a minute");
    free(output);
    return false;
}

static bool has_partners(const json_t *probe)
{
    return json_array_size(json_object_get(probe, "cpus")) > 1;
}

/* The median. A kernel that works alone is timed by its CPU clock, which stands still while other
 * work has the core. */
static double figure_of_pass(const json_t *probe, const json_t *repetitions)
{
    size_t count = json_array_size(repetitions);
    double *times = memory_new(count, sizeof *times);
    for (size_t i = 0; i < count; i++) {
        const json_t *one = json_array_get(repetitions, i);
        bool by_cpu = !has_partners(probe) && document_get_number(one, "cpu_seconds") > 0;
        times[i] = document_get_number(one, by_cpu ? "cpu_seconds" : "real_seconds") /
                   document_get_number(one, "iterations") / document_get_number(probe, "steps");
    }
    sort_numbers(times, count);
    double seconds = times[count / 2];
    free(times);
    return document_text_is(probe, "unit", "seconds")
               ? seconds
               : document_get_number(probe, "bytes") / seconds;
}

static void add_value(json_t *probe, double other_work)
{
    const json_t *passes = json_object_get(probe, "passes");
    size_t count = json_array_size(passes);
    if (count < FEWEST_PAIRS) {
        json_object_set_new(probe, "unavailable", json_string("it was interrupted"));
        return;
    }
    double logs[PASSES];
    for (size_t i = 0; i < count; i++)
        logs[i] = log(json_number_value(json_array_get(passes, i)));
    struct interval mean = drift_interval(logs, count);
    json_object_set_new(
        probe, "value",
        interval_json((struct interval){exp(mean.estimate), exp(mean.low), exp(mean.high)}));
    if (has_partners(probe) && other_work > NOTABLE_OTHER_WORK)
        json_object_set_new(probe, "disturbed", json_true());
}

static bool has_kernels(struct error *why_not)
{
    char *program = files_shipped("tare-kernel");
    bool found = access(program, X_OK) == 0;
    free(program);
    return found ||
           error_set(why_not, "this tare was built without Google Benchmark, or not for Linux");
}

static void measure_probe(const struct placement *placement, json_t *probe, int64_t *cpu_ns)
{
    struct error err;
    int output_fd = has_kernels(&err) ? os_memory_file(&err) : -1;
    bool ran = output_fd >= 0 && run_kernel(placement, probe, output_fd, cpu_ns, &err);
    char *last_line = ran ? files_tail(output_fd, 1) : NULL;
    json_t *repetitions = ran ? json_loads(last_line, 0, NULL) : NULL;
    if (json_array_size(repetitions)) {
        json_object_update_missing_new(probe, json_pack("{s[] s[]}", "passes", "repetitions"));
        json_array_append_new(json_object_get(probe, "passes"),
                              json_real(figure_of_pass(probe, repetitions)));
        json_array_extend(json_object_get(probe, "repetitions"), repetitions);
    } else if (!os_interrupted()) {
        json_object_set_new(probe, "unavailable",
                            document_text(ran ? "it gave no times" : err.message));
    }
    json_decref(repetitions);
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
            json_object_del(probe, "passes");
            json_object_set_new(
                probe, "unavailable",
                json_sprintf("%s is as slow as memory, so someone else has most of this cache",
                             units_bytes(document_get_number(probe, "bytes")).text));
        }
    }
}

/* What these CPUs have spent on anything but idling and tare, up to a constant. NaN if unknown. */
static double others_ns(const json_t *cpus, int64_t kernels_cpu_ns)
{
    double spent = -(double)(kernels_cpu_ns + os_own_usage().cpu_ns);
    for (size_t i = 0; i < json_array_size(cpus); i++) {
        int64_t idle_ns, stolen_ns;
        unsigned cpu = (unsigned)json_integer_value(json_array_get(cpus, i));
        spent +=
            os_cpu_times(cpu, &idle_ns, &stolen_ns) ? (double)(os_monotonic_ns() - idle_ns) : NAN;
    }
    return spent;
}

void kernels_measure(json_t *result, const struct placement *placement,
                     void (*announce)(const json_t *probe))
{
    const json_t *cpus = json_object_get(json_object_get(result, "machine"), "usable_cpus");
    json_t *probes = probes_plan(placement), *probe;
    size_t index;
    int64_t began_ns = os_monotonic_ns(), cpu_ns = 0;
    double before_ns = others_ns(cpus, 0);
    for (int pass = 0; pass < PASSES; pass++)
        json_array_foreach (probes, index, probe) {
            if (os_interrupted() || json_object_get(probe, "unavailable") ||
                (pass % 2 && document_get_number(probe, "bytes") > MOST_BYTES_IN_EVERY_PASS))
                continue;
            announce(probe);
            measure_probe(placement, probe, &cpu_ns);
        }
    double other_work = (others_ns(cpus, cpu_ns) - before_ns) / (double)json_array_size(cpus) /
                        (double)(os_monotonic_ns() - began_ns);
    json_array_foreach (probes, index, probe)
        if (!json_object_get(probe, "unavailable"))
            add_value(probe, other_work);
    doubt_caches(probes);
    json_object_set_new(result, "benchmarks", probes);
    json_object_set_new(result, "other_work_share",
                        document_number(other_work < 0 ? 0 : other_work));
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
