#include "collectors/readers/gclog/totals.h"

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/diagnosis/diagnosis.h"

/* Null unless all of them agree. */
static json_t *shared_value(const json_t *jvms, const char *key)
{
    json_t *value = json_object_get(json_array_get(jvms, 0), key);
    for (size_t i = 1; i < json_array_size(jvms); i++) {
        if (!json_equal(value, json_object_get(json_array_get(jvms, i), key)))
            return json_null();
    }
    return json_incref(value);
}

json_t *totals_of_jvms(json_t *jvms, struct pauses *pauses)
{
    static const char *const shared[] = {"kind", "log_format", "jdk", "gc", "jvm", "events"};
    static const char *const summed[] = {"incomplete_collections", "gc_lines",
                                         "lines_not_understood"};
    json_t *report = json_pack("{s:n, s:n, s:n, s:n, s:n, s:{}, s:{s:s}, s:[]}", "start", "seconds",
                               "allocation", "allocation_stalls", "first_line_not_understood",
                               "cancellations", "unavailable", "allocation",
                               "there are several JVMs, and each has its own", "warnings");
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        json_object_set_new(report, shared[i], shared_value(jvms, shared[i]));
    pauses_put_report(pauses, report);
    pauses_destroy(pauses);
    size_t index;
    json_t *jvm;
    json_array_foreach (jvms, index, jvm) {
        for (size_t i = 0; i < COUNT_OF(summed); i++)
            json_object_set_new(
                report, summed[i],
                json_integer(json_integer_value(json_object_get(report, summed[i])) +
                             json_integer_value(json_object_get(jvm, summed[i]))));
        if (json_is_null(json_object_get(report, "first_line_not_understood")))
            json_object_set(report, "first_line_not_understood",
                            json_object_get(jvm, "first_line_not_understood"));
        json_t *why = json_object_get(json_object_get(jvm, "unavailable"), "pauses");
        if (why && document_get_number(jvm, "collections") > 0) {
            pauses_erase(report);
            json_object_set(json_object_get(report, "unavailable"), "pauses", why);
        }
        document_add_counts(json_object_get(report, "cancellations"),
                            json_object_get(jvm, "cancellations"));
        json_array_extend(json_object_get(report, "warnings"), json_object_get(jvm, "warnings"));
    }
    json_object_set_new(report, "jvms", jvms);
    diagnosis_combine(report);
    return report;
}
