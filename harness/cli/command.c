#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void *field_of(const struct arguments *arguments, const struct option_spec *option)
{
    return (char *)arguments->settings + option->offset;
}

const struct option_spec *command_next_option(const struct command *command,
                                              const struct option_spec *previous)
{
    if (previous && !previous->traits)
        return previous[1].name ? previous + 1 : NULL;
    for (const struct option_spec *row = previous ? previous + 1 : request_options; row->name;
         row++)
        if ((row->traits & command->request_trait) && !(row->traits & ONLY_IN_LUA))
            return row;
    return command->options->name ? command->options : NULL;
}

void command_request_text(json_t *request, const char *key, const char *text)
{
    if (text)
        json_object_set_new(request, key, json_string_nocheck(text));
}

static void add_to_list(json_t *request, const char *key, const char *text)
{
    if (!json_object_get(request, key))
        json_object_set_new(request, key, json_array());
    json_array_append_new(json_object_get(request, key), json_string_nocheck(text));
}

void command_request_list(json_t *request, const char *key, const struct words *list)
{
    for (size_t i = 0; i < list->count; i++)
        add_to_list(request, key, list->items[i]);
}

static const struct option_spec *find_option(const struct command *command, const char *argument,
                                             struct error *err)
{
    char *typed = text_format("%.*s", (int)strcspn(argument, "="), argument);
    struct words known = {0};
    const struct option_spec *found = NULL;
    FOR_EACH_OPTION (option, command) {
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

/* Gives whether it was free to be set. */
static bool store_in_request(const struct option_spec *option, const char *value, json_t *request)
{
    char *key = options_key(option);
    bool was_free = option->kind != OPTION_TEXT || !json_object_get(request, key);
    if (option->kind == OPTION_LIST)
        add_to_list(request, key, value);
    else
        json_object_set_new(request, key, value ? json_string_nocheck(value) : json_true());
    free(key);
    return was_free;
}

static bool store_in_field(const struct option_spec *option, const char *value, void *field)
{
    bool was_free = option->kind != OPTION_TEXT || !*(const char **)field;
    if (option->kind == OPTION_LIST)
        words_add(field, value);
    else if (value)
        *(const char **)field = value;
    else
        *(bool *)field = true;
    return was_free;
}

static bool store(const struct option_spec *option, const char *value, struct arguments *arguments,
                  struct error *err)
{
    if (option->kind == OPTION_SWITCH && value)
        return error_input(err, "--%s takes no value", option->name);
    if (option->kind != OPTION_SWITCH && !value)
        return error_input(err, "--%s needs a value: --%s %s", option->name, option->name,
                           option->value);
    words_take(&arguments->options,
               text_format("--%s%s%s", option->name, value ? "=" : "", value ? value : ""));
    return (option->traits ? store_in_request(option, value, arguments->request)
                           : store_in_field(option, value, field_of(arguments, option))) ||
           error_input(err, "--%s is given twice; keep one", option->name);
}

bool command_parse(const struct command *command, int argc, char **argv, struct arguments *out,
                   struct error *err)
{
    *out = (struct arguments){.settings = memory_new(1, command->settings_size),
                              .request = json_object()};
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
            if (!option) {
                out->unknown_option = argument;
                return false;
            }
            const char *equals = strchr(argument, '=');
            const char *value = equals ? equals + 1 : NULL;
            if (!value && option->kind != OPTION_SWITCH && i + 1 < argc)
                value = argv[++i];
            if (!store(option, value, out, err))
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

void command_release(const struct command *command, struct arguments *arguments)
{
    for (const struct option_spec *option = command->options; option->name; option++)
        if (option->kind == OPTION_LIST)
            words_release(field_of(arguments, option));
    free(arguments->settings);
    json_decref(arguments->request);
    words_release(&arguments->options);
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
    FOR_EACH_OPTION (option, command) {
        char *form = command_option_form(option);
        fprintf(out, "  %-26s %s\n", form, option->help);
        free(form);
    }
    fprintf(out, "\nExample:\n  %s\n", command->example);
}
