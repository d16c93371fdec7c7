/* A command is one file with one option table, which drives its parsing, its help and the manual.
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/error.h"
#include "base/words.h"
#include "script/options.h"

struct arguments {
    void *settings;             /* zeroed, then filled from the option table */
    json_t *request;            /* the request options that were given, by their keys in Lua */
    struct words options;       /* each that was given, as --name or --name=value */
    struct words operands;      /* what was not an option */
    struct words after_dashes;  /* everything after "--" */
    struct words all;           /* the whole command line */
    const char *unknown_option; /* at which parsing stopped, or NULL */
    bool help;
};

struct command {
    const char *name, *summary;
    const char *operands; /* how the help shows them */
    const char *example;
    unsigned request_trait; /* it also takes the request options that have this */
    const struct option_spec *options;
    size_t settings_size;
    bool takes_command; /* otherwise, what follows "--" are more operands */
    /* A message left in `err` is printed by main. */
    enum exit_code (*run)(const struct arguments *arguments, struct error *err);
};

/* The one after `previous`, or with NULL the first. NULL after the last. */
const struct option_spec *command_next_option(const struct command *command,
                                              const struct option_spec *previous);
#define FOR_EACH_OPTION(each, command)                                                             \
    for (const struct option_spec *(each) = NULL; ((each) = command_next_option(command, each));)

/* argv is the whole command line, with the command's name at index 1. Release even on failure. */
bool command_parse(const struct command *command, int argc, char **argv, struct arguments *out,
                   struct error *err);
bool command_takes_no_operands(const struct arguments *arguments, struct error *err);
/* Each puts into a request what was given, byte for byte, and leaves out what was not. */
void command_request_text(json_t *request, const char *key, const char *text);
void command_request_list(json_t *request, const char *key, const struct words *list);
void command_release(const struct command *command, struct arguments *arguments);
/* "-o, --output FILE". The caller frees it. */
char *command_option_form(const struct option_spec *option);
void command_print_help(const struct command *command, FILE *out);
