#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void *field_of(const struct arguments *arguments, const struct option_spec *option)
{
    return (char *)arguments->settings + option->offset;
}

static const struct option_spec *find_option(const struct command *command, const char *argument,
                                             struct error *err)
{
    char *typed = text_format("%.*s", (int)strcspn(argument, "="), argument);
    struct words known = {0};
    const struct option_spec *found = NULL;
    for (const struct option_spec *option = command->options; option->name; option++) {
        words_take(&known, text_format("--%s", option->name));
        if (strcmp(known.items[known.count - 1], typed) == 0 ||
            (option->letter && typed[1] == option->letter && !typed[2]))
            found = option;
    }
    words_add(&known, "--help");
    if (!found)
        error_input(err, "unknown option %s; did you mean %s? (tare %s --help lists them)", typed,
                    words_nearest(&known, typed), command->name);
    words_release(&known);
    free(typed);
    return found;
}

static bool store(const struct option_spec *option, const char *value, void *field,
                  struct error *err)
{
    if (option->kind == OPTION_SWITCH) {
        *(bool *)field = true;
        return !value || error_input(err, "--%s takes no value", option->name);
    }
    if (!value)
        return error_input(err, "--%s needs a value: --%s %s", option->name, option->name,
                           option->value);
    if (option->kind == OPTION_LIST) {
        words_add(field, value);
        return true;
    }
    if (*(const char **)field)
        return error_input(err, "--%s is given twice; keep one", option->name);
    *(const char **)field = value;
    return true;
}

bool command_parse(const struct command *command, int argc, char **argv, struct arguments *out,
                   struct error *err)
{
    *out = (struct arguments){.settings = memory_new(1, command->settings_size)};
    for (int i = 0; i < argc; i++)
        words_add(&out->all, argv[i]);

    for (int i = 2; i < argc; i++) {
        const char *argument = argv[i];
        if (strcmp(argument, "--") == 0) {
            while (++i < argc)
                words_add(command->takes_command ? &out->after_dashes : &out->operands, argv[i]);
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            out->help = true;
            return true;
        } else if (argument[0] != '-' || !argument[1]) {
            words_add(&out->operands, argument);
        } else {
            const struct option_spec *option = find_option(command, argument, err);
            if (!option)
                return false;
            const char *equals = strchr(argument, '=');
            const char *value = equals ? equals + 1 : NULL;
            if (!value && option->kind != OPTION_SWITCH && i + 1 < argc)
                value = argv[++i];
            if (!store(option, value, field_of(out, option), err))
                return false;
        }
    }
    return true;
}

bool command_takes_no_operands(const struct arguments *arguments, struct error *err)
{
    return !arguments->operands.count ||
           error_input(err, "\"%s\" is not an option; tare %s --help lists them",
                       arguments->operands.items[0], arguments->all.items[1]);
}

void command_add_options(const struct option_spec *options, const struct arguments *arguments,
                         const struct words *left_out, struct words *out)
{
    for (const struct option_spec *option = options; option->name; option++) {
        void *field = field_of(arguments, option);
        if (words_contain(left_out, option->name))
            continue;
        if (option->kind == OPTION_SWITCH && *(bool *)field)
            words_take(out, text_format("--%s", option->name));
        struct words values =
            option->kind == OPTION_LIST
                ? *(struct words *)field
                : (struct words){field, option->kind == OPTION_TEXT && *(char **)field};
        for (size_t i = 0; i < values.count; i++)
            words_take(out, text_format("--%s=%s", option->name, values.items[i]));
    }
}

void command_release(const struct command *command, struct arguments *arguments)
{
    for (const struct option_spec *option = command->options; option->name; option++)
        if (option->kind == OPTION_LIST)
            words_release(field_of(arguments, option));
    free(arguments->settings);
    words_release(&arguments->operands);
    words_release(&arguments->after_dashes);
    words_release(&arguments->all);
}

char *command_option_form(const struct option_spec *option)
{
    return text_format("%.*s--%s%s%s", option->letter ? 4 : 0,
                       (char[]){'-', option->letter, ',', ' '}, option->name,
                       option->value ? " " : "", option->value ? option->value : "");
}

void command_print_help(const struct command *command, FILE *out)
{
    fprintf(out, "%s\n\nUsage: tare %s [options] %s\n%s", command->summary, command->name,
            command->operands, command->options->name ? "\nOptions:\n" : "");
    for (const struct option_spec *option = command->options; option->name; option++) {
        char *form = command_option_form(option);
        fprintf(out, "  %-26s %s\n", form, option->help);
        free(form);
    }
    fprintf(out, "\nExample:\n  %s\n", command->example);
}
