/* The share of the profiled side's CPU time that its profiler takes is a fixed part, plus the cost
 * of one sample times the samples in a CPU second. */
#include "run/curves.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/line.h"

static json_t *profiled_reading(const json_t *comparison, const char *name)
{
    return json_object_get(json_object_get(json_object_get(comparison, "readings"), name),
                           "profiled");
}

static double samples_per_second(const json_t *comparison)
{
    return document_get_number(profiled_reading(comparison, "samples_per_second"), "estimate");
}

static double samples_per_cpu_second(const json_t *comparison)
{
    return samples_per_second(comparison) / document_get_number(comparison, "cores") /
           document_get_number(profiled_reading(comparison, "utilisation"), "estimate");
}

static struct interval share_taken(const json_t *comparison, double divisor)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    return (struct interval){(1 - 1 / (1 + document_get_number(overhead, "estimate"))) / divisor,
                             (1 - 1 / (1 + document_get_number(overhead, "low"))) / divisor,
                             (1 - 1 / (1 + document_get_number(overhead, "high"))) / divisor};
}

json_t *curves_cost_of_each(const json_t *comparison)
{
    struct interval seconds = share_taken(comparison, samples_per_cpu_second(comparison));
    return isfinite(seconds.low) ? interval_json(seconds) : NULL;
}

static void add_line(json_t *curve, const json_t *members)
{
    size_t count = json_array_size(members);
    double *rates = memory_new(count + 1, sizeof *rates);
    struct interval *shares = memory_new(count + 1, sizeof *shares);
    for (size_t i = 0; i < count; i++) {
        rates[i] = samples_per_cpu_second(json_array_get(members, i));
        shares[i] = share_taken(json_array_get(members, i), 1);
    }
    struct line line = line_through(rates, shares, count);
    json_t *none = json_pack("{ss}", "unavailable", "fewer than two rates were measured");
    json_object_set_new(curve, "cost_per_sample_seconds",
                        isfinite(line.slope.low) ? interval_json(line.slope) : json_incref(none));
    json_object_set_new(curve, "fixed_share",
                        isfinite(line.slope.low) ? interval_json(line.intercept)
                                                 : json_incref(none));
    json_decref(none);
    free(rates);
    free(shares);
}

static json_t *point_of(const json_t *comparison)
{
    return json_pack("{sO sO sO}", "interval", json_object_get(comparison, "interval"),
                     "samples_per_second", profiled_reading(comparison, "samples_per_second"),
                     "overhead", json_object_get(comparison, "overhead"));
}

static json_t *describe(const json_t *first, const json_t *members)
{
    static const char *const shared[] = {"curve", "profiler", "workload",
                                         "jdk",   "gc",       "budget_limit"};
    json_t *curve = json_object(), *points = json_array();
    const json_t *fastest = NULL;
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        json_object_set(curve, shared[i], json_object_get(first, shared[i]));
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        json_array_append_new(points, point_of(member));
        if (document_text_is(member, "budget", "within") &&
            (!fastest || samples_per_second(member) > samples_per_second(fastest)))
            fastest = member;
    }
    add_line(curve, members);
    if (json_object_get(first, "budget_limit"))
        json_object_set_new(curve, "fastest_within_budget",
                            fastest ? point_of(fastest) : json_null());
    json_object_set_new(curve, "points", points);
    return curve;
}

json_t *curves_of(const json_t *comparisons)
{
    json_t *firsts = json_object(), *members = json_object(), *curves = json_array(), *first;
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        json_t *comparison = json_array_get(comparisons, i);
        const char *name = document_get_text(comparison, "curve");
        if (name && !json_object_get(firsts, name)) {
            json_object_set(firsts, name, comparison);
            json_object_set_new(members, name, json_array());
        }
        if (name && isfinite(share_taken(comparison, samples_per_cpu_second(comparison)).low))
            json_array_append(json_object_get(members, name), comparison);
    }
    const char *name;
    json_object_foreach (firsts, name, first)
        json_array_append_new(curves, describe(first, json_object_get(members, name)));
    json_decref(firsts);
    json_decref(members);
    return curves;
}
