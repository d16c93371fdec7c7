/* Prints a summary for people, from its JSON alone. */
#include <stdlib.h>

#include "base/pauses.h"
#include "base/units.h"
#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/jfr/summary.h"

struct event_count {
    const char *name;
    json_int_t count;
};

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* Text from a file must not steer the terminal. */
static void print_line(const char *text, FILE *out)
{
    for (; text && *text; text++)
        fputc((unsigned char)*text < ' ' || *text == 0x7f ? '?' : *text, out);
    fputc('\n', out);
}

/* Starts a line. If the value is unavailable, ends it with the reason and gives NULL. */
static const json_t *begin(const char *label, const json_t *report, const char *key, FILE *out)
{
    const json_t *why = json_object_get(json_object_get(report, "unavailable"), key);
    fprintf(out, "%-12s", label);
    if (why)
        fprintf(out, "unavailable, because %s\n", json_string_value(why));
    return why ? NULL : json_object_get(report, key);
}

static void print_jvm(const json_t *report, FILE *out)
{
    const json_t *value, *jvm = json_object_get(report, "jvm");
    if ((value = begin("JDK", report, "jdk", out)))
        print_line(json_string_value(value), out);
    if ((value = begin("GC", report, "gc", out)))
        print_line(json_string_value(value), out);
    if (number_at(jvm, "heap_max_bytes") > 0)
        fprintf(out, "%-12sinitial %s, max %s\n", "Heap",
                units_bytes(number_at(jvm, "heap_initial_bytes")).text,
                units_bytes(number_at(jvm, "heap_max_bytes")).text);
}

static void print_totals(const json_t *report, FILE *out)
{
    double chunks = number_at(report, "chunks");
    fprintf(out, "%-12s%s from %s, %s in %.0f chunk%s\n", "Period",
            units_seconds(number_at(report, "seconds")).text,
            json_string_value(json_object_get(report, "start")),
            units_bytes(number_at(report, "bytes")).text, chunks, chunks == 1 ? "" : "s");
    const json_t *allocation = begin("Allocation", report, "allocation", out);
    if (allocation)
        fprintf(out, "%s%s/s (%s in %s, by %s)\n",
                json_is_true(json_object_get(allocation, "is_lower_bound")) ? "at least " : "",
                units_bytes(number_at(allocation, "bytes_per_second")).text,
                units_bytes(number_at(allocation, "bytes")).text,
                units_seconds(number_at(allocation, "seconds")).text,
                json_string_value(json_object_get(allocation, "source")));
    const json_t *loss = begin("Data loss", report, "data_loss", out);
    if (loss && number_at(loss, "times") > 0)
        fprintf(out, "%s of events dropped in %.0f gap%s; raise JFR's memorysize, or record less\n",
                units_bytes(number_at(loss, "bytes")).text, number_at(loss, "times"),
                number_at(loss, "times") == 1 ? "" : "s");
    else if (loss)
        fputs("none reported\n", out);
}

static int compare_counts(const void *left, const void *right)
{
    const struct event_count *a = left, *b = right;
    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    return strcmp(a->name, b->name);
}

static void print_events(json_t *events, FILE *out)
{
    struct event_count *rows = memory_new(json_object_size(events), sizeof *rows);
    size_t row_count = 0;
    const char *name;
    const json_t *count;
    json_object_foreach (events, name, count)
        rows[row_count++] = (struct event_count){name, json_integer_value(count)};
    qsort(rows, row_count, sizeof *rows, compare_counts);
    fputs(row_count ? "     Count  Event\n" : "No events.\n", out);
    for (size_t i = 0; i < row_count; i++) {
        fprintf(out, "%10lld  ", rows[i].count);
        print_line(rows[i].name, out);
    }
    free(rows);
}

void jfr_summary_print(const json_t *report, FILE *out)
{
    diagnosis_print_findings(report, out);
    print_jvm(report, out);
    print_totals(report, out);
    diagnosis_print_figures(report, out);
    fputc('\n', out);
    if (json_is_null(json_object_get(report, "pauses")))
        begin("Pauses", report, "pauses", out);
    else
        pauses_print(report, out);
    fputc('\n', out);
    print_events(json_object_get(report, "events"), out);
    size_t index;
    const json_t *warning;
    json_array_foreach (json_object_get(report, "warnings"), index, warning) {
        fputs(index ? "Warning: " : "\nWarning: ", out);
        print_line(json_string_value(warning), out);
    }
}
