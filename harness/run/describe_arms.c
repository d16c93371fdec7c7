#include "run/describe_arms.h"

#include <math.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/difference.h"
#include "model/reading_kinds.h"
#include "plan/jdk.h"

static json_t *describe_arm(const struct arm *arm)
{
    return json_pack("{so si so so so so so so si so}", "name", document_text(arm->name), "jdk",
                     arm->jdk->major, "gc", document_text(arm->gc), "jdk_version",
                     document_text(arm->jdk->version), "jdk_home", document_text(arm->jdk->home),
                     "workload", document_text(arm->workload.name), "profiler",
                     document_text(arm->profiler.name), "heap_bytes",
                     document_number(arm->heap_is_given && arm->heap_bytes ? arm->heap_bytes : NAN),
                     "cores", arm->cores, "placement", document_text(arm->placement));
}

void describe_arms(json_t *entry, const struct comparison_plan *plan)
{
    json_t *arms = json_array();
    for (size_t i = 0; i < plan->arm_count; i++)
        json_array_append_new(arms, describe_arm(&plan->arms[i]));
    json_object_set_new(entry, "arms", arms);
    if (!plan->versus)
        return;
    json_object_set_new(entry, "versus", document_text(plan->versus));
    if (plan->has_heap_curve)
        json_object_set_new(entry, "heap_curve", document_text(plan->heap_group));
    if (plan->smallest_heap_bytes)
        json_object_update_new(entry,
                               json_pack("{so sf}", "heap_group", document_text(plan->heap_group),
                                         "smallest_heap_bytes", plan->smallest_heap_bytes));
}

void describe_metric(json_t *entry, const struct outcome *outcome,
                     const struct comparison_plan *plan)
{
    if (!plan->versus)
        return;
    const struct reading_kind *kind =
        reading_kind_named(plan->judged_reading         ? plan->judged_reading
                           : plan->metric == METRIC_CPU ? "cpu_seconds_per_operation"
                                                        : "seconds_per_operation");
    json_object_set_new(entry, "metric_reading", json_string(kind->name));
    if (difference_is_judged(&outcome->rounds, plan) && !outcome->failure.reason)
        json_object_set_new(entry, "difference",
                            interval_json(difference_assess(&outcome->rounds, plan,
                                                            outcome->assessment.stop == STOP_TIME)
                                              .overhead));
    const char *typed = *kind->short_names ? kind->short_names : kind->name;
    if (strncmp(kind->name, "latency_", strlen("latency_")) != 0)
        json_object_set_new(entry, "metric", json_stringn(typed, strcspn(typed, " ")));
}
