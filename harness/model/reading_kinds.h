/* Every reading that tare knows by name, for budgets, metrics and reports alike. Any other reading
 * is a counter. */
#pragma once

#include <stdbool.h>

enum reading_unit {
    IN_SECONDS,
    IN_BYTES,
    IN_COUNT,
    IN_SHARE
};
extern const char *const reading_unit_names[];

/* What a launch must have to give the reading. */
enum reading_need {
    NEEDS_NOTHING,
    NEEDS_WINDOW, /* so not a command that is timed from start to exit */
    NEEDS_LOAD,
    NEEDS_MEMORY_PROBE, /* these two cost something, so they run only where they are wanted */
    NEEDS_NATIVE_PROBE,
};
extern const char *const reading_need_names[];

struct reading_kind {
    const char *name;        /* in results */
    const char *short_names; /* that users type, with spaces between; the first is the one shown */
    const char *label;       /* indented if it is a part of the one above */
    enum reading_unit unit;
    enum reading_need need;
    bool less_is_worse;
};

/* In the order to show them, ending with an empty one. */
extern const struct reading_kind reading_kinds[];
/* By its name in results; NULL for a counter. */
const struct reading_kind *reading_kind_named(const char *name);
/* Whether it is the length of stops that the JVM timed by its own clock. */
bool reading_times_pauses(const char *name);
