#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "cli/dry_run.h"
#include "cli/measuring.h"
#include "os/os.h"
#include "run/fingerprint.h"

struct settings {
    struct measuring_settings measuring;
    struct words arms;
    bool details, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"arm", OPTION_LIST, AT(arms), "'OPTIONS'",
     "what sets one launch apart; the first is the baseline; may repeat"},
    MEASURING_OPTIONS,
    MEASURING_LONG_RUN_OPTIONS,
    {"details", OPTION_SWITCH, AT(details), NULL, "show every reading of each arm too"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the result as JSON"},
    {0},
};

/* An arm's text is read as a command line of its own. */
static const struct command arm_command = {
    .name = "versus",
    .request_trait = OF_ARM,
    .options = (const struct option_spec[]){{0}},
    .takes_command = true,
};

static bool say_what_an_arm_takes(const char *stranger, struct error *err)
{
    struct words names = {0};
    FOR_EACH_OPTION (option, &arm_command)
        words_take(&names, text_format("--%s", option->name));
    char *all = words_join(&names, ", ");
    error_input(err,
                "an arm has no option %s; it takes %s and -- COMMAND. Several JVM flags need "
                "quotes of their own, as in --arm '--flags \"-Xss1m -Xmn64m\"'",
                stranger, all);
    free(all);
    words_release(&names);
    return false;
}

static bool read_arm(const char *text, json_t *arms, struct error *err)
{
    struct words words = {0};
    words_add(&words, "tare");
    words_add(&words, "versus");
    if (!words_split(text, &words, err)) {
        words_release(&words);
        return false;
    }
    struct arguments own;
    bool ok = command_parse(&arm_command, (int)words.count, words.items, &own, err);
    const char *stranger = own.operands.count ? own.operands.items[0]
                           : own.help         ? "--help"
                                              : own.unknown_option;
    ok = stranger ? say_what_an_arm_takes(stranger, err) : ok;
    command_request_list(own.request, "command", &own.after_dashes);
    json_array_append(arms, own.request);
    command_release(&arm_command, &own);
    words_release(&words);
    return ok;
}

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct error *err)
{
    const struct words *texts = &((const struct settings *)arguments->settings)->arms;
    json_t *arms = json_array();
    json_object_set_new(arguments->request, "arms", arms);
    command_request_list(arguments->request, "command", &arguments->after_dashes);
    for (size_t i = 0; i < texts->count; i++)
        if (!read_arm(texts->items[i], arms, err))
            return error_context(err, "arm %zu (\"%s\")", i + 1, texts->items[i]);
    return command_takes_no_operands(arguments, err) &&
           script_load_options(arguments->request, plan, err);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct plan plan = {0};
    struct inputs inputs = {json_object(), os_epoch_ns()};
    struct run_options own = {.inputs = &inputs};
    enum exit_code code = EXIT_ALL_HELD;
    if (!measuring_read_long_run(&settings->measuring, &own, err) ||
        !load_plan(arguments, &plan, err) ||
        (settings->measuring.dry_run && !dry_run(&plan, &own, err))) {
        code = err->code;
    } else if (!settings->measuring.dry_run) {
        json_t *result = NULL;
        own.fields = json_pack(
            "{so}", "fingerprint",
            document_take_text(fingerprint_of(&plan, &(struct run_tests){0}, inputs.digests)));
        code = measuring_run(&plan, arguments, own, &result, err);
        measuring_print(result, settings->details, settings->json);
        json_decref(result);
    }
    json_decref(own.fields);
    json_decref(inputs.digests);
    plan_release(&plan);
    return code;
}

const struct command versus_command = {
    .name = "versus",
    .summary = "Compare JDKs, GCs, flags or builds, each against the first",
    .operands = "--arm 'OPTIONS' --arm 'OPTIONS'... [-- COMMAND]",
    .example =
        "tare versus --workload h2 --arm '--jdk 21' --arm '--jdk 25' --arm '--jdk 25 --gc z'",
    .request_trait = OF_VERSUS,
    .options = options,
    .settings_size = sizeof(struct settings),
    .takes_command = true,
    .run = run,
};
