/* Which events of the JDK and of async-profiler make which type of profile, and what each weighs.
 */
#pragma once

#include "collectors/readers/profile/jfr_settings.h"
#include "collectors/readers/profile/profile.h"

/* Two sources of one type tell of the same work, so only the first that a file has is used. */
struct jfr_source {
    enum profile_kind kind;
    const char *name;
    const char *events[2];
    bool has_counts, has_weights;
    /* A count and weight of 0 leave the event out. NULL for a thread dump. */
    struct profile_amount (*amount_of)(struct jfr_value event, const struct jfr_settings *settings);
    const char *caveat;
};

enum {
    JFR_EXECUTION_SAMPLES = 1,
    JFR_WALL_SAMPLES,
    JFR_SOURCE_COUNT = 10
};
extern const struct jfr_source jfr_sources[JFR_SOURCE_COUNT];

/* What the event is about; each is null if it has none. */
struct jfr_value jfr_source_thread(struct jfr_value event);
struct jfr_value jfr_source_class(struct jfr_value event);
