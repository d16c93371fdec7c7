/* Event counters of a JVM and all its threads: the CPU's through PAPI where it works, and the
 * rest through perf_event_open. */
#pragma once

#include "base/json_type.h"
#include "base/words.h"

/* Every name that means something on some machine, for spelling. Names with "::" or that PAPI
 * knows as native events here are valid too. */
void counters_list_names(struct words *names);
bool counters_is_name(const char *name);

/* As `tare list counters` shows them. Each is tried for real, on this process. */
json_t *counters_describe(void);

/* Events that do not fit in the PMU together take turns, a group to each pair. */
struct counter_turns {
    struct words *groups;
    size_t count; /* at least 1 */
};
struct counter_turns counters_take_turns(const struct words *events);
void counters_release_turns(struct counter_turns *turns);
