/* A command is one file with one option table, which drives its parsing, its help and the manual.
 */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"
#include "base/words.h"

enum option_kind {
    OPTION_SWITCH, /* bool */
    OPTION_TEXT,   /* const char *, NULL if absent; giving it twice is an error */
    OPTION_LIST,   /* struct words */
};

struct option_spec {
    const char *name; /* without the dashes; NULL ends the table */
    enum option_kind kind;
    size_t offset;     /* of its field in the command's settings */
    const char *value; /* how the help shows its value */
    const char *help;
    char letter; /* of its short form, if it has one */
};

struct arguments {
    void *settings;            /* zeroed, then filled from the option table */
    struct words operands;     /* what was not an option */
    struct words after_dashes; /* everything after "--" */
    struct words all;          /* the whole command line */
    bool help;
};

struct command {
    const char *name, *summary;
    const char *operands; /* how the help shows them */
    const char *example;
    const struct option_spec *options;
    size_t settings_size;
    bool takes_command; /* otherwise, what follows "--" are more operands */
    /* A message left in `err` is printed by main. */
    enum exit_code (*run)(const struct arguments *arguments, struct error *err);
};

/* argv is the whole command line, with the command's name at index 1. Release even on failure. */
bool command_parse(const struct command *command, int argc, char **argv, struct arguments *out,
                   struct error *err);
bool command_takes_no_operands(const struct arguments *arguments, struct error *err);
/* Writes the options that were given as words again, but for those named in `left_out`. */
void command_add_options(const struct option_spec *options, const struct arguments *arguments,
                         const struct words *left_out, struct words *out);
void command_release(const struct command *command, struct arguments *arguments);
/* "-o, --output FILE". The caller frees it. */
char *command_option_form(const struct option_spec *option);
void command_print_help(const struct command *command, FILE *out);
