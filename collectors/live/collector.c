#include "collectors/live/collector.h"

#include <stdlib.h>

#include "base/memory.h"

extern const struct collector threads_collector, counters_collector, gc_collector,
    recording_collector, native_memory_collector, vitals_collector;

static const struct collector *const collectors[] = {
    &vitals_collector,    &threads_collector,       &gc_collector,
    &recording_collector, &native_memory_collector, &counters_collector,
};

struct observation {
    void *states[COUNT_OF(collectors)];
};

struct observation *observation_attach(const struct subject *subject)
{
    struct observation *observation = memory_new(1, sizeof *observation);
    for (size_t i = 0; i < COUNT_OF(collectors); i++)
        if (collectors[i]->attach)
            observation->states[i] = collectors[i]->attach(subject);
    return observation;
}

void observation_open_window(struct observation *observation)
{
    for (size_t i = 0; i < COUNT_OF(collectors); i++)
        if (collectors[i]->open_window)
            collectors[i]->open_window(observation->states[i]);
}

/* In reverse, so that the last in the list is nearest to the window at both ends. */
void observation_close_window(struct observation *observation)
{
    for (size_t i = COUNT_OF(collectors); i-- > 0;)
        if (collectors[i]->close_window)
            collectors[i]->close_window(observation->states[i]);
}

void observation_finish(struct observation *observation, const struct subject *subject,
                        struct launch_record *record)
{
    for (size_t i = 0; i < COUNT_OF(collectors); i++)
        collectors[i]->finish(observation->states[i], subject, record);
}

void observation_destroy(struct observation *observation)
{
    for (size_t i = 0; observation && i < COUNT_OF(collectors); i++)
        if (collectors[i]->release)
            collectors[i]->release(observation->states[i]);
    free(observation);
}
