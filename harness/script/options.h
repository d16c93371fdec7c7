/* Options, and among them those that say what to measure. Each of these is one row of options.c,
 * which gives the command line its option, Lua its key, and the manual its entry in both. */
#pragma once

#include <stddef.h>

#include "base/json_type.h"

enum option_kind {
    OPTION_SWITCH, /* bool */
    OPTION_TEXT,   /* const char *, NULL if absent; giving it twice is an error */
    OPTION_LIST,   /* struct words */
};

enum option_trait {
    /* Who takes it. */
    OF_OVERHEAD = 1 << 0, /* the command, and the function in Lua */
    OF_VERSUS = 1 << 1,
    OF_ARM = 1 << 2,
    OF_RUN = 1 << 3, /* to replace the scenarios' own */
    OF_CALIBRATE = 1 << 4,
    ONLY_IN_LUA = 1 << 5,
    /* A list of values makes a matrix. Earlier rows vary more slowly. */
    AN_AXIS = 1 << 6,
    /* It is checked, and goes to the field of model/plan.c that has its key. A value that is shown
     * as a|b must be one of those. */
    IN_THE_PLAN = 1 << 7,
};

struct option_spec {
    const char *name; /* without the dashes; NULL ends the table */
    enum option_kind kind;
    size_t offset;     /* of its field in the command's settings */
    const char *value; /* how the help shows its value */
    const char *help;
    char letter; /* of its short form, if it has one */

    /* Only in the table below. Amounts are written as a user would. */
    unsigned traits;
    const char *key; /* in Lua, if not its name with underscores */
    const char *unit, *least, *most, *fallback;
    const char *in_lua; /* a sentence that only the Lua reference has */
};

extern const struct option_spec request_options[];

/* The caller frees it. */
char *options_key(const struct option_spec *option);
/* The table, for harness/script/lua/tare/options.lua. */
json_t *options_describe(void);
