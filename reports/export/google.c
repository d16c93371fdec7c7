/* The kernels of tare machine, as Google Benchmark would have written them. */
#include <math.h>

#include "base/document.h"
#include "reports/export/export.h"

static void add_rows(json_t *rows, const json_t *benchmark, size_t family)
{
    const json_t *repetitions = json_object_get(benchmark, "repetitions");
    for (size_t i = 0; i < json_array_size(repetitions); i++) {
        const json_t *one = json_array_get(repetitions, i);
        double steps =
            document_get_number(one, "iterations") * document_get_number(benchmark, "steps");
        double seconds = document_get_number(one, "real_seconds") / steps;
        if (isnan(seconds))
            continue;
        json_t *row = json_pack(
            "{sO sI si sO ss sI sI si sI so so ss}", "name", json_object_get(benchmark, "name"),
            "family_index", (json_int_t)family, "per_family_instance_index", 0, "run_name",
            json_object_get(benchmark, "name"), "run_type", "iteration", "repetitions",
            (json_int_t)json_array_size(repetitions), "repetition_index", (json_int_t)i, "threads",
            1, "iterations", (json_int_t)steps, "real_time", document_number(1e9 * seconds),
            "cpu_time", document_number(1e9 * document_get_number(one, "cpu_seconds") / steps),
            "time_unit", "ns");
        if (document_text_is(benchmark, "unit", "bytes_per_second"))
            json_object_set_new(row, "bytes_per_second",
                                document_number(document_get_number(benchmark, "bytes") / seconds));
        json_array_append_new(rows, row);
    }
}

json_t *export_google_benchmark(const json_t *result)
{
    const json_t *machine = json_object_get(result, "machine");
    json_t *caches = json_array(), *rows = json_array(), *entry;
    size_t index;
    json_array_foreach (json_object_get(machine, "caches"), index, entry)
        json_array_append_new(caches, json_pack("{ss sO? sO?}", "type", index ? "Unified" : "Data",
                                                "level", json_object_get(entry, "level"), "size",
                                                json_object_get(entry, "bytes")));
    json_array_foreach (json_object_get(result, "benchmarks"), index, entry)
        add_rows(rows, entry, index);
    return json_pack("{s{sO? sO? ss sO? so si} so}", "context", "date",
                     json_object_get(result, "started"), "host_name",
                     json_object_get(machine, "host"), "executable", "tare machine", "num_cpus",
                     json_object_get(machine, "pus"), "caches", caches, "json_schema_version", 1,
                     "benchmarks", rows);
}
