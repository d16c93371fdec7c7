#include <stdlib.h>

#include "cli/measuring.h"
#include "cli/scenarios.h"
#include "reports/tap.h"
#include "reports/terminal.h"

static const struct option_spec options[] = {MEASURING_OPTIONS, {0}};

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct error *err)
{
    const struct measuring_settings *settings = arguments->settings;
    const struct script_setting overrides[] = {MEASURING_SCRIPT_SETTINGS(settings), {0}};
    bool ok = arguments->operands.count ||
              error_input(err, "name a scenario: a .lua file, or one from tare list scenarios");
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        char *path = scenarios_find(arguments->operands.items[i], err);
        ok = path && script_load_scenario(path, overrides, plan, err);
        free(path);
    }
    return ok;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    struct plan plan = {0};
    json_t *result = NULL;
    enum exit_code code = load_plan(arguments, &plan, err)
                              ? measuring_run(&plan, arguments, stdout, &result, err)
                              : err->code;
    if (result)
        terminal_print_footer(result, "# ", stdout);
    if (result && err->message[0])
        tap_print_bail_out(err->message, stdout);
    json_decref(result);
    plan_release(&plan);
    return code;
}

const struct command run_command = {
    .name = "run",
    .summary = "Run Lua scenarios and print TAP; options replace the scenarios' own settings",
    .operands = "SCENARIO.lua...",
    .example = "prove --exec 'tare run' scenarios/lua/overhead.lua",
    .options = options,
    .settings_size = sizeof(struct measuring_settings),
    .run = run,
};
