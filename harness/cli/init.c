#include "cli/command.h"
#include "script/script.h"

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    if (arguments->operands.count > 1) {
        error_input(err, "name one file, or none for scenario.lua");
        return err->code;
    }
    json_t *request = arguments->request;
    command_request_list(request, "path", &arguments->operands);
    command_request_text(request, "path", arguments->operands.count ? NULL : "scenario.lua");
    return script_print("tare.starter", "write", request, stdout, err) ? EXIT_ALL_HELD : err->code;
}

const struct command init_command = {
    .name = "init",
    .summary = "Write a commented scenario to start from",
    .operands = "[FILE.lua]",
    .example = "tare init nightly.lua",
    .options = (const struct option_spec[]){{0}},
    .run = run,
};
