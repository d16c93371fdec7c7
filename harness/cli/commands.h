#pragma once

#include "cli/command.h"

#define COMMANDS_PURPOSE "measures what a profiler costs a JVM"
#define COMMANDS_EXIT_CODES                                                                        \
    "0 all held, 1 a check failed, 2 bad usage or input, 3 could not measure, "                    \
    "4 a budget is undecided."

/* It ends with NULL. */
extern const struct command *const commands[];

#define FOR_EACH_COMMAND(each)                                                                     \
    for (const struct command *const *at = commands, *(each); ((each) = *at); at++)

const struct command *commands_find(const char *name, struct error *err);
void commands_print_overview(FILE *out);
