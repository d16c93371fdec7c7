#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "cli/measuring.h"
#include "reports/terminal/calibration.h"
#include "reports/terminal/terminal.h"
#include "run/calibration.h"

#define MOST_REPEATS 1000
#define LEAST_DOSE 0.0001
#define MOST_DOSE 0.9

struct settings {
    struct measuring_settings measuring;
    struct words workloads, doses;
    const char *jdk, *repeats;
    bool json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"workload", OPTION_LIST, AT(workloads), "NAME", "on which to check (compute); may repeat"},
    {"jdk", OPTION_TEXT, AT(jdk), "VERSION|PATH", "on which to check"},
    {"repeats", OPTION_TEXT, AT(repeats), "N", "comparisons of a JVM with itself (10)"},
    {"dose", OPTION_LIST, AT(doses), "SHARE",
     "a known cost, tried in three kinds (1% and 5%; 0 for none); may repeat"},
    MEASURING_OUT_OPTION,
    {"json", OPTION_SWITCH, AT(json), NULL, "print the result as JSON"},
    {0},
};

static bool choose_profilers(const struct settings *settings, struct words *profilers,
                             struct error *err)
{
    double repeats = 10, share;
    if (settings->repeats && !units_parse(UNIT_COUNT, settings->repeats, &repeats, err))
        return error_context(err, "--repeats");
    if (repeats < 2 || repeats > MOST_REPEATS)
        return error_input(err, "--repeats takes 2 to %d, and not %s", MOST_REPEATS,
                           settings->repeats);
    for (int i = 0; i < (int)repeats; i++)
        words_add(profilers, "none");
    struct words doses =
        settings->doses.count ? settings->doses : (struct words){(char *[]){"1%", "5%"}, 2};
    for (size_t i = 0; i < doses.count; i++) {
        if (!units_parse(UNIT_SHARE, doses.items[i], &share, err))
            return error_context(err, "--dose");
        if (share == 0)
            continue;
        if (share < LEAST_DOSE || share > MOST_DOSE)
            return error_input(err, "--dose takes %g%% to %g%%, and not %s", 100 * LEAST_DOSE,
                               100 * MOST_DOSE, doses.items[i]);
        words_take(profilers, text_format("dose:%g%%", 100 * share));
        words_take(profilers, text_format("dose:%g%%:inline", 100 * share));
        words_take(profilers, text_format("dose:%gms/1s", 1000 * share));
    }
    return true;
}

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct error *err)
{
    const struct settings *settings = arguments->settings;
    json_t *request = arguments->request;
    struct words profilers = {0};
    bool ok = choose_profilers(settings, &profilers, err);
    command_request_list(request, "profiler", &profilers);
    words_release(&profilers);
    command_request_list(request, "workload", &settings->workloads);
    command_request_text(request, "workload", settings->workloads.count ? NULL : "compute");
    command_request_text(request, "jdk", settings->jdk);
    return ok && script_load_options(request, plan, err);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct plan plan = {0};
    json_t *result = NULL, *workload;
    struct run_options own = {.after = calibration_add};
    enum exit_code code =
        command_takes_no_operands(arguments, err) && load_plan(arguments, &plan, err)
            ? measuring_run(&plan, arguments, own, &result, err)
            : err->code;
    size_t index;
    json_array_foreach (json_object_get(result, "calibration"), index, workload)
        if (code == EXIT_ALL_HELD && json_is_true(json_object_get(workload, "failed")))
            code = EXIT_CHECK_FAILED;
    if (result) {
        FILE *out = settings->json ? stderr : stdout;
        terminal_print_unmeasured(result, out);
        calibration_print(result, out);
        terminal_print_whereabouts(result, "", out);
    }
    if (result && settings->json)
        document_print(result, stdout);
    json_decref(result);
    plan_release(&plan);
    return code;
}

const struct command calibrate_command = {
    .name = "calibrate",
    .summary = "Check tare on this machine against answers that are known",
    .operands = "",
    .example = "tare calibrate --workload alloc-storm --dose 2%",
    .request_trait = OF_CALIBRATE,
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
