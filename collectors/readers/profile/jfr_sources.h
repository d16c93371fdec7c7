/* Which events of the JDK and of async-profiler make which type of profile, and what each weighs.
 */
#pragma once

#include "collectors/readers/profile/jfr_settings.h"
#include "collectors/readers/profile/profile.h"

#define JFR_LOST_SAMPLES_EVENT "jdk.CPUTimeSamplesLost"
#define JFR_ALLOCATION_SAMPLE_EVENT "jdk.ObjectAllocationSample"

/* Two sources of one type tell of the same work, so only the first that a file has is used. */
struct jfr_source {
    enum profile_kind kind;
    const char *name;
    const char *events[2];
    /* A figure that the event does not tell is NaN, and then the whole profile lacks it. A count
     * and weight of 0 leave the event out. NULL for a thread dump. */
    struct profile_amount (*amount_of)(struct jfr_value event, const struct jfr_settings *settings);
    const char *caveat;
    size_t most_events; /* with more, its sampler was full and the source is not used; 0 for any */
};

#define JFR_SOURCE_COUNT 16
extern const struct jfr_source jfr_sources[JFR_SOURCE_COUNT];

/* Why this jdk.ExecutionSample stands for no known CPU time; NULL if it does. */
const char *jfr_why_no_cpu_time(const struct jfr_settings *settings);

/* What the event is about; each is null if it has none. */
struct jfr_value jfr_source_thread(struct jfr_value event);
struct jfr_value jfr_source_class(struct jfr_value event);
