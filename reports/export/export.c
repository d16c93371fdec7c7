#include "reports/export/export.h"

#include <strings.h>

#include "base/document.h"
#include "base/memory.h"

static const struct export_format formats[] = {
    {"csv", export_csv},
    {"markdown", export_markdown},
    {"md", export_markdown},
    {"junit", export_junit},
    {"jmh", .convert = export_jmh},
    {"github-action-benchmark", .convert = export_github_action},
    {"bencher", .convert = export_bencher},
    {"google-benchmark", .convert = export_google_benchmark},
};

const struct export_format *export_find(const char *name, struct error *err)
{
    struct words names = {0};
    const struct export_format *found = NULL;
    for (const struct export_format *format = formats; format < formats + COUNT_OF(formats);
         format++) {
        words_add(&names, format->name);
        found = strcasecmp(format->name, name) == 0 ? format : found;
    }
    if (!found)
        error_input(err, "unknown format \"%s\"; did you mean \"%s\"? (" EXPORT_FORMATS ")", name,
                    words_nearest(&names, name));
    words_release(&names);
    return found;
}

void export_print(const struct export_format *format, const json_t *result, FILE *out)
{
    if (format->print) {
        format->print(result, out);
        return;
    }
    json_t *converted = format->convert(result);
    document_print(converted, out);
    json_decref(converted);
}
