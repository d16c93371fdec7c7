#include "cli/manual.h"

#include <string.h>

#include "base/memory.h"
#include "cli/command.h"
#include "script/script.h"

#define KINDS "commands|lua|annotations|man|bash|zsh"

static const struct {
    const char *name;
    void (*print)(FILE *out);
} kinds[] = {
    {"commands", manual_print_markdown},
    {"man", manual_print_man},
    {"bash", manual_print_bash},
    {"zsh", manual_print_zsh},
};

void manual_print_escaped(const char *text, const char *special, FILE *out)
{
    for (; *text; text++)
        fprintf(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const char *kind = arguments->operands.count == 1 ? arguments->operands.items[0] : "";
    if (strcmp(kind, "lua") == 0 || strcmp(kind, "annotations") == 0)
        return script_print("tare.reference", kind, NULL, stdout, err) ? EXIT_ALL_HELD : err->code;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kind, kinds[i].name) == 0) {
            kinds[i].print(stdout);
            return EXIT_ALL_HELD;
        }
    error_input(err, "say what to print: tare manual " KINDS);
    return err->code;
}

const struct command manual_command = {
    .name = "manual",
    .summary = "Print the reference of commands or Lua, the man page, or a shell's completions",
    .operands = KINDS,
    .example = "source <(tare manual bash)",
    .options = (const struct option_spec[]){{0}},
    .run = run,
};
