/* What the commands that measure share: measuring a plan in front of a user. */
#pragma once

#include "cli/keeping.h"
#include "script/script.h"

/* It must be the first member of a command's settings. */
struct measuring_settings {
    const char *out, *shard;
    bool resume, dry_run;
    struct keeping_settings keeping;
};

#define MEASURING_OUT_OPTION                                                                       \
    {                                                                                              \
        "out", OPTION_TEXT, offsetof(struct measuring_settings, out), "DIR",                       \
            "the run's folder (tare-runs/DATE)"                                                    \
    }
#define MEASURING_OPTIONS                                                                          \
    MEASURING_OUT_OPTION, KEEPING_OPTIONS(offsetof(struct measuring_settings, keeping))

/* clang-format off */
#define MEASURING_LONG_RUN_OPTIONS \
    {"dry-run", OPTION_SWITCH, offsetof(struct measuring_settings, dry_run), NULL, \
     "list what would run, and for how long"}, \
    {"resume", OPTION_SWITCH, offsetof(struct measuring_settings, resume), NULL, \
     "keep what the run in --out has finished"}, \
    {"shard", OPTION_TEXT, offsetof(struct measuring_settings, shard), "I/N", \
     "run every Nth from the Ith on, for tare merge"}
/* clang-format on */

bool measuring_read_long_run(const struct measuring_settings *settings, struct run_options *out,
                             struct error *err);
/* Accepts NULL. Beside JSON, the verdicts go to standard error. */
void measuring_print(const json_t *result, bool with_details, bool as_json);

/* Shows progress on standard error. Scenarios also get TAP on standard output: they have tests,
 * if only an empty list, where a command line has NULL. Sets `result` to what was measured, or to
 * NULL if measuring never began. */
enum exit_code measuring_run(struct plan *plan, const struct arguments *arguments,
                             struct run_options options, json_t **result, struct error *err);
