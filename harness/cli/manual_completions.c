#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/commands.h"
#include "cli/manual.h"

/* "a|b", or "a, b or c", as "a b c". */
static char *listed_words(const char *list)
{
    char *words = text_copy(list), *last = strstr(words, " or ");
    if (last)
        memset(last, ' ', strlen(" or"));
    for (char *separator; (separator = strpbrk(words, "|,"));)
        *separator = ' ';
    return words;
}

static char *choices_among(const char *value)
{
    return islower((unsigned char)*value) && strchr(value, '|') ? listed_words(value) : NULL;
}

/* Shell text that gives the choices for its value, or NULL where a file's name is the best guess.
 */
static char *choices_of(const struct option_spec *option)
{
    const char *name = option->name;
    if (!strcmp(name, "workload") || !strcmp(name, "profiler") || !strcmp(name, "jdk"))
        return text_format("$(_tare_names %ss)", name);
    return strcmp(name, "format") ? choices_among(option->value) : listed_words(option->help);
}

static void print_names_function(FILE *out)
{
    fputs("_tare_names() {\n    tare list \"$1\" 2>/dev/null | sed -n 's/^\\([^ ][^ ]*\\).*/\\1/p' "
          "| grep -v '[A-Z]'\n}\n\n",
          out);
}

static void print_bash_case(const char *command, const char *dashes, const char *option,
                            char *choices, FILE *out)
{
    fprintf(out, "    %s,%s%s) choices=\"%s\" ;;\n", command, dashes, option,
            choices ? choices : "");
    free(choices);
}

void manual_print_bash(FILE *out)
{
    print_names_function(out);
    /* Bash splits a word at a colon, and replaces only what follows it. */
    fputs("_tare() {\n    local line=${COMP_LINE:0:COMP_POINT} choices before\n"
          "    local typed=${line##* }\n    read -ra before <<<\"${line% *}\"\n"
          "    local last=${before[${#before[@]} - 1]}\n"
          "    [[ $typed != -* ]] || last=-\n    case ${before[1]:-},$last in\n"
          "    ,*) choices=\"--help --version",
          out);
    FOR_EACH_COMMAND (command)
        fprintf(out, " %s", command->name);
    fputs("\" ;;\n", out);
    FOR_EACH_COMMAND (command) {
        fprintf(out, "    %s,-) choices=\"--help", command->name);
        FOR_EACH_OPTION (option, command)
            fprintf(out, " --%s", option->name);
        fputs("\" ;;\n", out);
        FOR_EACH_OPTION (option, command)
            if (option->value)
                print_bash_case(command->name, "--", option->name, choices_of(option), out);
        print_bash_case(command->name, "", "*", choices_among(command->operands), out);
    }
    fputs("    esac\n    COMPREPLY=($(compgen -W \"$choices\" -- \"$typed\"))\n"
          "    [[ $typed != *:* ]] || COMPREPLY=(\"${COMPREPLY[@]#\"${typed%:*}:\"}\")\n}\n\n"
          "complete -o default -F _tare tare\n",
          out);
}

static void print_zsh_action(char *choices, FILE *out)
{
    if (choices)
        fprintf(out, ":value:{compadd -- %s%s}\"", *choices == '$' ? "\\" : "", choices);
    else
        fputs(":value:_files\"", out);
    free(choices);
}

void manual_print_zsh(FILE *out)
{
    fputs("#compdef tare\n\n", out);
    print_names_function(out);
    fputs("if ((CURRENT == 2)); then\n    local -a choices=(\n", out);
    FOR_EACH_COMMAND (command) {
        fprintf(out, "        \"%s:", command->name);
        manual_print_escaped(command->summary, "\"$`", out);
        fputs("\"\n", out);
    }
    fputs("    )\n    _describe command choices\n    return\nfi\n"
          "shift words\n((CURRENT--))\ncase $words[1] in\n",
          out);
    FOR_EACH_COMMAND (command) {
        fprintf(out, "%s) _arguments -S", command->name);
        FOR_EACH_OPTION (option, command) {
            fprintf(out, " \\\n    \"%s--%s[", option->kind == OPTION_LIST ? "*" : "",
                    option->name);
            manual_print_escaped(option->help, "\"$`[]", out);
            fputc(']', out);
            if (option->value)
                print_zsh_action(choices_of(option), out);
            else
                fputc('"', out);
        }
        fputs(" \\\n    \"*", out);
        print_zsh_action(choices_among(command->operands), out);
        fputs(" ;;\n", out);
    }
    fputs("esac\n", out);
}
