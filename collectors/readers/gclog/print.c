/* Prints a summary for people, from its JSON alone. */
#include <string.h>

#include "base/pauses.h"
#include "base/units.h"
#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/gclog/summary.h"

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void print_label(const char *label, FILE *out)
{
    fprintf(out, "%-12s", label);
}

static void print_jvm(const json_t *report, FILE *out)
{
    const json_t *jvm = json_object_get(report, "jvm");
    const char *jdk = text_at(report, "jdk"), *gc = text_at(report, "gc");
    print_label("JDK", out);
    fprintf(out, "%s\n", jdk ? jdk : "not named in the log");
    print_label("GC", out);
    fprintf(out, "%s%s\n", gc ? gc : "not named in the log",
            json_is_true(json_object_get(jvm, "generational_mode")) ? ", generational" : "");

    static const struct {
        const char *key, *label;
    } sizes[] = {
        {"heap_initial_bytes", "initial"},
        {"heap_max_bytes", "max"},
        {"heap_largest_seen_bytes", "largest seen"},
    };
    bool any = false;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        if (!json_is_number(json_object_get(jvm, sizes[i].key)))
            continue;
        if (!any)
            print_label("Heap", out);
        fprintf(out, "%s%s %s", any ? ", " : "", sizes[i].label,
                units_bytes(number_at(jvm, sizes[i].key)).text);
        any = true;
    }
    if (any)
        fputc('\n', out);
}

static void print_period(const json_t *report, FILE *out)
{
    double seconds = number_at(report, "seconds");
    if (seconds <= 0)
        return;
    print_label("Period", out);
    fputs(units_seconds(seconds).text, out);
    if (text_at(report, "start"))
        fprintf(out, " from %s", text_at(report, "start"));
    fputs(", first collection to last\n", out);
}

static void print_allocation(const json_t *report, FILE *out)
{
    const json_t *allocation = json_object_get(report, "allocation");
    print_label("Allocation", out);
    if (json_is_object(allocation))
        fprintf(out, "%s/s (%s in %s)\n",
                units_bytes(number_at(allocation, "bytes_per_second")).text,
                units_bytes(number_at(allocation, "bytes")).text,
                units_seconds(number_at(allocation, "seconds")).text);
    else
        fprintf(out, "unavailable, because %s\n",
                text_at(json_object_get(report, "unavailable"), "allocation"));
}

static void print_asides(const json_t *report, FILE *out)
{
    const char *why = text_at(json_object_get(report, "unavailable"), "pauses");
    if (why)
        fprintf(out, "\nPauses: unavailable, because %s\n", why);
    const char *cause, *separator = "Cancellations: ";
    json_t *count, *cancellations = json_object_get(report, "cancellations");
    json_object_foreach (cancellations, cause, count) {
        fprintf(out, "%s%s %lld", separator, cause, json_integer_value(count));
        separator = ", ";
    }
    if (json_object_size(cancellations))
        fputc('\n', out);
}

static void print_losses(const json_t *report, FILE *out)
{
    fprintf(out, "\nGC lines: %.0f, of which %.0f not understood\n", number_at(report, "gc_lines"),
            number_at(report, "lines_not_understood"));
    const json_t *first = json_object_get(report, "first_line_not_understood");
    if (json_is_object(first))
        fprintf(out, "  the first is line %.0f of %s, because %s:\n  %s\n",
                number_at(first, "line_number"), text_at(first, "file"), text_at(first, "reason"),
                text_at(first, "line"));
    if (number_at(report, "incomplete_collections") > 0)
        fprintf(out, "Collections whose beginning or end is not in the log: %.0f\n",
                number_at(report, "incomplete_collections"));
    size_t index;
    const json_t *warning;
    json_array_foreach (json_object_get(report, "warnings"), index, warning)
        fprintf(out, "Warning: %s\n", json_string_value(warning));
}

static void print_jvm_summary(const json_t *report, FILE *out)
{
    diagnosis_print_findings(report, out);
    print_jvm(report, out);
    print_period(report, out);
    print_allocation(report, out);
    diagnosis_print_figures(report, out);
    fputc('\n', out);
    pauses_print(report, out);
    print_asides(report, out);
    print_losses(report, out);
}

void gclog_summary_print(const json_t *report, FILE *out)
{
    const json_t *jvms = json_object_get(report, "jvms"), *jvm;
    if (!jvms)
        print_jvm_summary(report, out);
    size_t index;
    json_array_foreach (jvms, index, jvm) {
        fprintf(out, "%sJVM %zu of %zu: %s\n\n", index ? "\n" : "", index + 1,
                json_array_size(jvms), text_at(jvm, "name") ? text_at(jvm, "name") : "(no name)");
        print_jvm_summary(jvm, out);
    }
}
