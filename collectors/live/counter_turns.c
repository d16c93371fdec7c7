/* Finds out which events can be counted together, by counting them in tare itself. */
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "collectors/live/counter_source.h"
#include "collectors/live/counters.h"

bool counter_source_probe(const struct counter_source *source, const struct words *events,
                          struct error *why_not)
{
    void *set = source->attach(getpid(), why_not);
    bool ok = set != NULL;
    for (size_t i = 0; ok && i < events->count; i++)
        ok = source->add(set, events->items[i], why_not);
    long long *totals = memory_new(events->count + 1, sizeof *totals);
    ok = ok && source->start(set, why_not) && source->read(set, totals, why_not);
    free(totals);
    if (set)
        source->release(set);
    return ok;
}

const struct counter_source *counter_source_for_hardware(void)
{
    static const struct counter_source *chosen;
    char *instructions[] = {"PAPI_TOT_INS"};
    if (!chosen)
        chosen =
            counter_source_probe(&papi_source, &(struct words){instructions, 1}, &(struct error){0})
                ? &papi_source
                : &pmu_source;
    return chosen;
}

static bool fits_beside(const struct words *group, const char *event)
{
    struct words together = {0};
    struct error ignored;
    words_extend(&together, group);
    words_add(&together, event);
    bool fits = counter_source_probe(counter_source_for_hardware(), &together, &ignored);
    words_release(&together);
    return fits;
}

struct counter_turns counters_take_turns(const struct words *events)
{
    struct counter_turns turns = {memory_new(events->count + 1, sizeof(struct words)), 1};
    /* Software events always fit, and one that never counts must say so in every pair. */
    struct words in_every_turn = {0}, placed = {0};
    for (size_t i = 0; i < events->count; i++) {
        const char *event = events->items[i];
        if (words_contain(&placed, event))
            continue;
        words_add(&placed, event);
        if (perf_source.knows(event) || !fits_beside(&(struct words){0}, event)) {
            words_add(&in_every_turn, event);
            continue;
        }
        size_t turn = 0;
        while (turn < turns.count && !fits_beside(&turns.groups[turn], event))
            turn++;
        turns.count += turn == turns.count;
        words_add(&turns.groups[turn], event);
    }
    for (size_t turn = 0; turn < turns.count; turn++)
        words_extend(&turns.groups[turn], &in_every_turn);
    words_release(&in_every_turn);
    words_release(&placed);
    return turns;
}

void counters_release_turns(struct counter_turns *turns)
{
    for (size_t i = 0; i < turns->count; i++)
        words_release(&turns->groups[i]);
    free(turns->groups);
}
