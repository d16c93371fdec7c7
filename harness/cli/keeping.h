/* What is done with a result beside saving it: its labels, its history and its report. */
#pragma once

#include <jansson.h>

#include "cli/command.h"

struct keeping_settings {
    const char *store, *machine_name;
    struct words labels;
};

#define KEEPING_OPTIONS(base)                                                                      \
    {"store", OPTION_TEXT, (base) + offsetof(struct keeping_settings, store), "FILE.db",           \
     "the history to add the run to"},                                                             \
        {"label", OPTION_LIST, (base) + offsetof(struct keeping_settings, labels), "KEY=VALUE",    \
         "what was measured, such as a build; may repeat"},                                        \
    {                                                                                              \
        "machine-name", OPTION_TEXT, (base) + offsetof(struct keeping_settings, machine_name),     \
            "NAME", "in the history, in place of its CPU and their number"                         \
    }

/* Sets the result's "labels" and "machine_name". */
bool keeping_label(const struct keeping_settings *settings, json_t *result, struct error *err);
/* So that a history that cannot be written is found out before anything is measured. */
bool keeping_check_store(const struct keeping_settings *settings, struct error *err);
/* Adds it to any history, and writes its report. It tells of the first on standard error. */
bool keeping_finish(const struct keeping_settings *settings, json_t *result, struct error *err);
