/* What the commands that measure share: measuring a plan in front of a user. */
#pragma once

#include "cli/keeping.h"
#include "script/script.h"

/* It must be the first member of a command's settings. */
struct measuring_settings {
    const char *precision, *pairs, *max_time, *warmup, *window, *timeout, *out;
    bool strict, allow_undecided;
    struct keeping_settings keeping;
};

#define MEASURING_OPTION(name, kind, field, value, help)                                           \
    {                                                                                              \
        name, kind, offsetof(struct measuring_settings, field), value, help                        \
    }
#define MEASURING_PRECISION_OPTIONS                                                                \
    MEASURING_OPTION("precision", OPTION_TEXT, precision, "SHARE",                                 \
                     "stop once the interval is this narrow on each side (0.5%)"),                 \
        MEASURING_OPTION("pairs", OPTION_TEXT, pairs, "N", "run exactly this many pairs instead"), \
        MEASURING_OPTION("max-time", OPTION_TEXT, max_time, "TIME",                                \
                         "time limit for each comparison (2m)"),                                   \
        MEASURING_OPTION("warmup", OPTION_TEXT, warmup, "TIME",                                    \
                         "warm up for this long, and not until settled"),                          \
        MEASURING_OPTION("window", OPTION_TEXT, window, "TIME", "length of each timed window")
#define MEASURING_OPTIONS                                                                          \
    MEASURING_PRECISION_OPTIONS,                                                                   \
        MEASURING_OPTION(                                                                          \
            "timeout", OPTION_TEXT, timeout, "TIME",                                               \
            "a JVM has hung after this (20s; a command of your own, the time limit)"),             \
        MEASURING_OPTION("strict", OPTION_SWITCH, strict, NULL,                                    \
                         "an undecided budget exits with 1, not 4"),                               \
        MEASURING_OPTION("allow-undecided", OPTION_SWITCH, allow_undecided, NULL,                  \
                         "an undecided budget passes"),                                            \
        MEASURING_OPTION("out", OPTION_TEXT, out, "DIR", "the run's folder (tare-runs/DATE)"),     \
        KEEPING_OPTIONS(offsetof(struct measuring_settings, keeping))

/* Their entries in a list of script settings. */
#define MEASURING_SCRIPT_SETTINGS(settings)                                                        \
    {"precision", .text = (settings)->precision}, {"pairs", .text = (settings)->pairs},            \
        {"max_time", .text = (settings)->max_time}, {"warmup", .text = (settings)->warmup},        \
        {"window", .text = (settings)->window}, {"timeout", .text = (settings)->timeout},          \
        {"allow_undecided", .is_true = (settings)->allow_undecided},                               \
    {                                                                                              \
        "strict", .is_true = (settings)->strict                                                    \
    }

/* Shows progress on standard error. Scenarios also get TAP on standard output: they have tests,
 * if only an empty list, where a command line has NULL. Sets `result` to what was measured, or to
 * NULL if measuring never began. */
enum exit_code measuring_run(struct plan *plan, const struct arguments *arguments,
                             struct run_options options, json_t **result, struct error *err);
