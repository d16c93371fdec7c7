#include <stdlib.h>

#include "cli/commands.h"
#include "cli/manual.h"

void manual_print_markdown(FILE *out)
{
    fputs("# Commands\n\n`tare manual commands` prints this page. A default stands in brackets.\n\n"
          "Exit codes: " COMMANDS_EXIT_CODES "\n",
          out);
    FOR_EACH_COMMAND (command) {
        fprintf(out, "\n## tare %s\n\n%s.\n\n```\ntare %s [options]%s%s\n%s\n```\n", command->name,
                command->summary, command->name, *command->operands ? " " : "", command->operands,
                command->example);
        if (command->options->name)
            fputs("\n| Option | Meaning |\n|---|---|\n", out);
        FOR_EACH_OPTION (option, command) {
            char *form = command_option_form(option);
            fputs("| `", out);
            manual_print_escaped(form, "|", out);
            fputs("` | ", out);
            manual_print_escaped(option->help, "|*<", out);
            fputs(" |\n", out);
            free(form);
        }
    }
}

/* The empty escape keeps a leading dot or quote from being a request. */
static void print_man_line(const char *before, const char *text, const char *after, FILE *out)
{
    fprintf(out, "%s\\&", before);
    for (; *text; text++)
        if (*text == '\'')
            fputs("\\(aq", out);
        else
            fprintf(out, "%s%c", *text == '-' || *text == '\\' ? "\\" : "", *text);
    fprintf(out, "%s\n", after);
}

void manual_print_man(FILE *out)
{
    fputs(".TH TARE 1 \"\" \"tare " TARE_VERSION
          "\"\n.nh\n.ad l\n.SH NAME\ntare \\- " COMMANDS_PURPOSE
          "\n.SH SYNOPSIS\n.B tare\n.I COMMAND\n[options]\n.SH COMMANDS\n",
          out);
    FOR_EACH_COMMAND (command) {
        fprintf(out, ".SS tare %s ", command->name);
        print_man_line("", command->operands, "", out);
        print_man_line("", command->summary, ".", out);
        FOR_EACH_OPTION (option, command) {
            char *form = command_option_form(option);
            print_man_line(".TP\n\\fB", form, "\\fR", out);
            print_man_line("", option->help, "", out);
            free(form);
        }
        print_man_line(".PP\nExample: ", command->example, "", out);
    }
    fputs(".SH EXIT STATUS\n" COMMANDS_EXIT_CODES "\n.SH SEE ALSO\n"
          "The manual starts at share/doc/tare/README.md, below where tare is installed.\n",
          out);
}
