#include "reports/page/gc_page.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/page/page.h"

#define MOST_METHODS 12

struct method {
    const char *name;
    double value;
};

/* The JDK's own frames say how memory was allocated, and the first other one says why. */
static const char *responsible_method(const json_t *frames)
{
    static const char *const jdk[] = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const char *name = json_string_value(json_array_get(frames, i));
        bool is_jdk = false;
        for (size_t j = 0; name && j < COUNT_OF(jdk); j++)
            is_jdk |= strncmp(name, jdk[j], strlen(jdk[j])) == 0;
        if (name && !is_jdk)
            return name;
    }
    return json_string_value(json_array_get(frames, 0));
}

static int largest_first(const void *left, const void *right)
{
    const struct method *a = left, *b = right;
    return a->value != b->value ? (a->value < b->value) - (a->value > b->value)
                                : strcmp(a->name, b->name);
}

static void keep_top_methods(json_t *snapshot)
{
    json_t *totals = json_object(), *rows = json_array(), *row, *total;
    size_t index, count = 0;
    json_array_foreach (json_object_get(snapshot, "rows"), index, row) {
        const char *name = responsible_method(json_object_get(row, "frames"));
        if (name)
            json_object_set_new(totals, name,
                                json_real(json_number_value(json_object_get(totals, name)) +
                                          json_number_value(json_object_get(row, "value"))));
    }
    struct method *methods = memory_new(json_object_size(totals), sizeof *methods);
    const char *name;
    json_object_foreach (totals, name, total)
        methods[count++] = (struct method){name, json_real_value(total)};
    qsort(methods, count, sizeof *methods, largest_first);
    for (size_t i = 0; i < count && i < MOST_METHODS; i++)
        json_array_append_new(
            rows, json_pack("{ss sf}", "method", methods[i].name, "value", methods[i].value));
    json_object_set_new(snapshot, "rows", rows);
    free(methods);
    json_decref(totals);
}

static size_t finding_count(const json_t *subject)
{
    return json_array_size(json_object_get(subject, "findings"));
}

static bool is_charted(const json_t *subjects, size_t index)
{
    size_t ahead = 0, own = finding_count(json_array_get(subjects, index));
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        size_t other = finding_count(json_array_get(subjects, i));
        ahead += other > own || (other == own && i < index);
    }
    return ahead < GC_PAGE_MOST_CHARTED;
}

bool gc_page_write(const char *path, json_t *subjects, struct error *err)
{
    static const char *const parts[] = {"page.css",     "gc.css",     "text.js",
                                        "elements.js",  "chart.js",   "gc_chart.js",
                                        "gc_series.js", "gc_main.js", NULL};
    size_t index;
    json_t *subject;
    json_array_foreach (subjects, index, subject) {
        keep_top_methods(json_object_get(subject, "allocating"));
        keep_top_methods(json_object_get(subject, "retaining"));
        /* A page gets passed around, and a command line can hold secrets. */
        json_object_del(json_object_get(subject, "jvm"), "flags");
        json_object_del(json_object_get(subject, "jvm"), "command");
        json_object_del(subject, "events");
        if (!is_charted(subjects, index))
            json_object_del(subject, "timeline");
    }
    return page_assemble(path, subjects, parts, err);
}
