#include <unistd.h>

#include "base/document.h"
#include "cli/measuring.h"
#include "reports/terminal/machine.h"
#include "reports/terminal/terminal.h"
#include "run/kernels.h"

struct settings {
    struct measuring_settings measuring;
    const char *jdk, *pairs;
    bool json;
};

static const struct option_spec options[] = {
    {"jdk", OPTION_TEXT, offsetof(struct settings, jdk), "VERSION|PATH", "whose noise to measure"},
    {"pairs", OPTION_TEXT, offsetof(struct settings, pairs), "N",
     "of a JVM against itself, for its noise (7)"},
    MEASURING_OPTIONS,
    {"json", OPTION_SWITCH, offsetof(struct settings, json), NULL, "print the result as JSON"},
    {0},
};

static void announce(const json_t *probe)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\033[Ktiming: %s\r", document_get_text(probe, "name"));
}

static bool time_kernels(void *context, json_t *result, const struct placement *placement,
                         struct error *err)
{
    kernels_measure(result, placement, announce);
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    return true;
}

static void add_noise(json_t *result)
{
    const json_t *comparisons = json_object_get(result, "comparisons");
    json_t *floors = json_array();
    for (size_t i = 0; i < json_array_size(comparisons); i++)
        json_array_append_new(floors, kernels_noise_floor(json_array_get(comparisons, i)));
    json_object_set_new(result, "noise", floors);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (!command_takes_no_operands(arguments, err))
        return err->code;
    json_t *request = arguments->request;
    json_object_set_new(request, "workload", json_pack("[ss]", "compute", "alloc-storm"));
    command_request_text(request, "profiler", "none");
    command_request_text(request, "jdk", settings->jdk);
    command_request_text(request, "pairs", settings->pairs ? settings->pairs : "7");
    struct plan plan = {0};
    json_t *result = NULL;
    struct run_options own = {.before = time_kernels, .after = add_noise};
    enum exit_code code = script_load_options(request, &plan, err)
                              ? measuring_run(&plan, arguments, own, &result, err)
                              : err->code;
    if (result && settings->json)
        document_print(result, stdout);
    else if (result)
        machine_print(result, stdout);
    if (result)
        terminal_print_footer(result, "", settings->json ? stderr : stdout);
    json_decref(result);
    plan_release(&plan);
    return code;
}

const struct command machine_command = {
    .name = "machine",
    .summary = "Time this machine's caches, memory and kernel, and the noise of a JVM on it",
    .operands = "",
    .example = "tare machine --out lab-7",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
