#include "cli/measuring.h"

struct settings {
    struct measuring_settings measuring;
    bool details, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    MEASURING_OPTIONS,
    {"details", OPTION_SWITCH, AT(details), NULL,
     "also show every reading, and how it was measured"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the result as JSON"},
    {0},
};

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct error *err)
{
    if (arguments->operands.count)
        return error_input(err,
                           "\"%s\" is not an option; name a workload with --workload, or put your "
                           "own java command after --",
                           arguments->operands.items[0]);
    command_request_list(arguments->request, "command", &arguments->after_dashes);
    return script_load_options(arguments->request, plan, err);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct plan plan = {0};
    json_t *result = NULL;
    enum exit_code code =
        load_plan(arguments, &plan, err)
            ? measuring_run(&plan, arguments, (struct run_options){0}, &result, err)
            : err->code;
    measuring_print(result, settings->details, settings->json);
    json_decref(result);
    plan_release(&plan);
    return code;
}

const struct command overhead_command = {
    .name = "overhead",
    .summary = "Measure what a profiler costs, with an interval that holds",
    .operands = "[-- java ARGUMENT...]",
    .example = "tare overhead --workload h2 --profiler jfr:profile --budget 5%",
    .request_trait = OF_OVERHEAD,
    .options = options,
    .settings_size = sizeof(struct settings),
    .takes_command = true,
    .run = run,
};
