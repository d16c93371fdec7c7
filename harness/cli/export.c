#include "reports/export/export.h"

#include "cli/runs.h"

struct settings {
    const char *format, *output;
};

static const struct option_spec options[] = {
    {"format", OPTION_TEXT, offsetof(struct settings, format), "NAME", EXPORT_FORMATS},
    {"output", OPTION_TEXT, offsetof(struct settings, output), "FILE",
     "where to write (standard output)", 'o'},
    {0},
};

static bool write_out(const struct export_format *format, const json_t *result, const char *path,
                      struct error *err)
{
    if (format->convert == export_google_benchmark && !json_object_get(result, "benchmarks"))
        return error_input(
            err, "only a run of tare machine has kernels for that format; choose another");
    FILE *out = path ? fopen(path, "we") : stdout;
    if (out)
        export_print(format, result, out);
    return !path || (out && fclose(out) == 0) || error_set(err, "cannot write %s: %m", path);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (!settings->format) {
        error_input(err, "choose a format: --format " EXPORT_FORMATS);
        return err->code;
    }
    const struct export_format *format = export_find(settings->format, err);
    json_t *results = format ? runs_load(arguments, 1, 1, err) : NULL;
    bool ok = results && write_out(format, json_array_get(results, 0), settings->output, err);
    json_decref(results);
    return ok ? EXIT_ALL_HELD : err->code;
}

const struct command export_command = {
    .name = "export",
    .summary = "Print a run for a spreadsheet, a pull request, a CI server or a tracker",
    .operands = "RUN",
    .example = "tare export tonight --format markdown >>\"$GITHUB_STEP_SUMMARY\"",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
