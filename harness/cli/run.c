#include <stdlib.h>

#include "cli/measuring.h"
#include "cli/scenarios.h"
#include "reports/tap.h"
#include "reports/terminal.h"

struct settings {
    struct measuring_settings measuring;
    struct words jdks, profilers, only;
};

static const struct option_spec options[] = {
    {"only", OPTION_LIST, offsetof(struct settings, only), "TEXT",
     "run only what has this in its name; may repeat"},
    {"jdk", OPTION_LIST, offsetof(struct settings, jdks), "VERSION|PATH",
     "run everything on this JDK; may repeat"},
    {"profiler", OPTION_LIST, offsetof(struct settings, profilers), "NAME",
     "weigh this in place of the scenarios' profilers; may repeat"},
    MEASURING_OPTIONS,
    {0},
};

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct run_tests *tests,
                      struct error *err)
{
    const struct settings *settings = arguments->settings;
    const struct script_setting overrides[] = {{"only", .list = &settings->only},
                                               {"jdk", .list = &settings->jdks},
                                               {"profiler", .list = &settings->profilers},
                                               MEASURING_SCRIPT_SETTINGS(&settings->measuring),
                                               {0}};
    bool ok = arguments->operands.count ||
              error_input(err, "name a scenario: a .lua file, or one from tare list scenarios");
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        char *path = scenarios_find(arguments->operands.items[i], err);
        ok = path && script_load_scenario(path, overrides, plan, tests, err);
        free(path);
    }
    return ok && (plan->count || tests->count ||
                  error_input(err, "nothing has \"%s\" in its name; change or drop --only",
                              settings->only.items[0]));
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    struct plan plan = {0};
    struct run_tests tests = {0};
    json_t *result = NULL;
    enum exit_code code =
        load_plan(arguments, &plan, &tests, err)
            ? measuring_run(&plan, arguments, (struct run_options){.tests = &tests}, &result, err)
            : err->code;
    if (result)
        terminal_print_footer(result, "# ", stdout);
    if (result && err->message[0])
        tap_print_bail_out(err->message, stdout);
    json_decref(result);
    script_release_tests(&tests);
    plan_release(&plan);
    return code;
}

const struct command run_command = {
    .name = "run",
    .summary = "Run Lua scenarios and print TAP; options replace the scenarios' own settings",
    .operands = "SCENARIO.lua...",
    .example = "prove --exec 'tare run' scenarios/lua/overhead.lua",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
