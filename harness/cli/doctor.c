#include "base/document.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/list.h"
#include "os/facts.h"
#include "plan/placement/placement.h"
#include "reports/terminal/machine.h"
#include "script/script.h"

struct settings {
    const char *root;
    bool json;
};

static const struct option_spec options[] = {
    {"root", OPTION_TEXT, offsetof(struct settings, root), "DIR",
     "read a saved /proc and /sys from below this"},
    {"json", OPTION_SWITCH, offsetof(struct settings, json), NULL, "print the findings as JSON"},
    {0},
};

static json_t *gather(const char *root, struct error *err)
{
    static const char *const kinds[] = {"jdks", "profilers", "counters"};
    struct placement *placement = placement_create(err);
    if (!placement)
        return NULL;
    json_t *seen =
        json_pack("{so so}", "facts", facts_read(root), "machine", placement_describe(placement));
    placement_destroy(placement);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        json_object_set_new(seen, kinds[i], list_of(kinds[i], err));
    return seen;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    json_t *seen = command_takes_no_operands(arguments, err)
                       ? gather(settings->root ? settings->root : "", err)
                       : NULL;
    json_t *findings =
        seen && !err->message[0] ? script_call("lib.doctor", "examine", seen, err) : NULL;
    enum exit_code code = findings ? EXIT_ALL_HELD : err->code;
    for (size_t i = 0; i < json_array_size(findings); i++)
        code = document_text_is(json_array_get(findings, i), "status", "problem")
                   ? EXIT_NOT_MEASURED
                   : code;
    json_t *document =
        json_pack("{sO? sO?}", "findings", findings, "facts", json_object_get(seen, "facts"));
    if (findings && settings->json)
        document_print(document, stdout);
    else if (findings)
        machine_print_findings(findings, stdout);
    json_decref(document);
    json_decref(findings);
    json_decref(seen);
    return code;
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "Check what on this machine would spoil a measurement; it changes nothing",
    .operands = "",
    .example = "tare doctor",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
