#include "reports/compare.h"

#include "base/document.h"
#include "cli/runs.h"

struct settings {
    bool json;
};

static const struct option_spec options[] = {
    {"json", OPTION_SWITCH, offsetof(struct settings, json), NULL, "print the differences as JSON"},
    {0},
};

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    json_t *results = runs_load(arguments, 2, 2, err);
    if (!results)
        return err->code;
    json_t *compared = compare_runs(json_array_get(results, 0), json_array_get(results, 1));
    bool any = json_array_size(json_object_get(compared, "comparisons")) ||
               json_array_size(json_object_get(compared, "benchmarks"));
    if (settings->json)
        document_print(compared, stdout);
    else
        compare_print(compared, stdout);
    if (!any)
        error_input(
            err,
            "these runs share no comparison; one is matched by its name, workload and profiler");
    json_decref(compared);
    json_decref(results);
    return any ? EXIT_ALL_HELD : err->code;
}

const struct command compare_command = {
    .name = "compare",
    .summary = "Set two runs side by side, with an interval on each difference",
    .operands = "RUN RUN",
    .example = "tare compare monday tuesday",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
