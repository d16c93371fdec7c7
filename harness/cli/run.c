#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "cli/dry_run.h"
#include "cli/measuring.h"
#include "cli/scenarios.h"
#include "cli/slurm.h"
#include "os/os.h"
#include "reports/terminal/tap.h"
#include "reports/terminal/terminal.h"
#include "run/fingerprint.h"

struct settings {
    struct measuring_settings measuring;
    struct words jdks, profilers, filters, slurm_options;
    bool slurm;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"filter", OPTION_LIST, AT(filters), "TEXT", "run only what has this in its line; may repeat"},
    {"jdk", OPTION_LIST, AT(jdks), "VERSION|PATH", "run everything on this JDK; may repeat"},
    {"profiler", OPTION_LIST, AT(profilers), "NAME",
     "weigh this in place of the scenarios' profilers; may repeat"},
    MEASURING_OPTIONS,
    MEASURING_LONG_RUN_OPTIONS,
    {"slurm", OPTION_SWITCH, AT(slurm), NULL, "run as a job array on exclusive nodes, and wait"},
    {"slurm-option", OPTION_LIST, AT(slurm_options), "OPTION",
     "for sbatch, as in --slurm-option=--partition=lab"},
    {0},
};

static bool read_settings(const struct settings *settings, struct run_options *out,
                          struct error *err)
{
    if (settings->measuring.shard && settings->slurm)
        return error_input(err, "--slurm makes its own shards; leave --shard out");
    if (settings->slurm_options.count && !settings->slurm)
        return error_input(err, "--slurm-option goes with --slurm");
    return measuring_read_long_run(&settings->measuring, out, err);
}

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct run_tests *tests,
                      struct inputs *inputs, struct error *err)
{
    const struct settings *settings = arguments->settings;
    json_t *overrides = arguments->request;
    command_request_list(overrides, "filter", &settings->filters);
    command_request_list(overrides, "jdk", &settings->jdks);
    command_request_list(overrides, "profiler", &settings->profilers);
    bool ok = arguments->operands.count ||
              error_input(err, "name a scenario: a .lua file, or one from tare list scenarios");
    for (size_t i = 0; ok && i < arguments->operands.count; i++) {
        char *path = scenarios_find(arguments->operands.items[i], err);
        struct words used = {0};
        ok = path && script_load_scenario(path, overrides, plan, tests, &used, err);
        for (size_t k = 0; k < used.count; k++)
            inputs_add_path(inputs, used.items[k]);
        words_release(&used);
        free(path);
    }
    return ok && (plan->count || tests->count ||
                  error_input(err, "nothing has \"%s\" in its line; change or drop --filter",
                              settings->filters.items[0]));
}

/* What a Slurm task runs: the same, without the options that are about the run as a whole. */
static struct words task_command(const struct arguments *arguments)
{
    static char *const own[] = {"--out",    "--store", "--label",       "--machine-name",
                                "--resume", "--slurm", "--slurm-option"};
    struct words command = {0};
    words_take(&command, files_own_program());
    words_add(&command, "run");
    for (size_t i = 0; i < arguments->options.count; i++) {
        const char *option = arguments->options.items[i];
        char *name = text_format("%.*s", (int)strcspn(option, "="), option);
        if (!words_contain(&(struct words){(char **)own, COUNT_OF(own)}, name))
            words_add(&command, option);
        free(name);
    }
    for (size_t i = 0; i < arguments->operands.count; i++)
        words_take(&command, text_format("%s%s", *arguments->operands.items[i] == '-' ? "./" : "",
                                         arguments->operands.items[i]));
    return command;
}

static enum exit_code measure(const struct arguments *arguments, struct plan *plan,
                              struct run_options own, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct slurm_job job = {task_command(arguments), &settings->slurm_options};
    if (settings->slurm) {
        own.before = slurm_measure;
        own.context = &job;
        own.measures_elsewhere = true;
    }
    json_t *result = NULL;
    enum exit_code code = measuring_run(plan, arguments, own, &result, err);
    if (result)
        terminal_print_footer(result, "# ", stdout);
    if (result && err->message[0])
        tap_print_bail_out(err->message, stdout);
    json_decref(result);
    words_release(&job.command);
    return code;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct plan plan = {0};
    struct run_tests tests = {0};
    struct inputs inputs = {json_object(), os_epoch_ns()};
    struct run_options own = {.tests = &tests, .inputs = &inputs};
    enum exit_code code = EXIT_ALL_HELD;
    if (!read_settings(settings, &own, err) || !load_plan(arguments, &plan, &tests, &inputs, err) ||
        (settings->measuring.dry_run && !dry_run(&plan, &own, err))) {
        code = err->code;
    } else if (!settings->measuring.dry_run) {
        own.fields = json_pack("{so}", "fingerprint",
                               document_take_text(fingerprint_of(&plan, &tests, inputs.digests)));
        code = measure(arguments, &plan, own, err);
    }
    json_decref(own.fields);
    json_decref(inputs.digests);
    script_release_tests(&tests);
    plan_release(&plan);
    return code;
}

const struct command run_command = {
    .name = "run",
    .summary = "Run Lua scenarios and print TAP; options replace the scenarios' own settings",
    .operands = "SCENARIO.lua...",
    .example = "prove --exec 'tare run' scenarios/lua/overhead.lua",
    .request_trait = OF_RUN,
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
