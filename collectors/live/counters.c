#include "collectors/live/counters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/live/collector.h"
#include "collectors/live/counter_source.h"

static const char *const default_hardware[] = {"PAPI_TOT_INS", "PAPI_TOT_CYC"};
static const char *const default_software[] = {"task-clock", "page-faults"};

/* The events of one source. */
struct group {
    const struct counter_source *source;
    void *set; /* NULL once it has failed */
    struct error failure;
    struct words counted;
    long long *opened, *closed;
};

struct state {
    struct group hardware, software;
    json_t *refusals; /* why not, by event */
};

void counters_list_names(struct words *names)
{
    struct words summaries = {0};
    perf_source.list(names, &summaries);
    papi_source.list(names, &summaries);
    pmu_source.list(names, &summaries);
    words_release(&summaries);
}

bool counters_is_name(const char *name)
{
    struct words names = {0};
    counters_list_names(&names);
    bool listed = words_contain(&names, name);
    words_release(&names);
    return listed || papi_source.knows(name);
}

static void describe_source(const struct counter_source *source, json_t *list)
{
    struct words names = {0}, summaries = {0};
    source->list(&names, &summaries);
    for (size_t i = 0; i < names.count; i++) {
        struct error why_not;
        bool available =
            counter_source_probe(source, &(struct words){&names.items[i], 1}, &why_not);
        json_array_append_new(list, json_pack("{ss ss sb ss? ss}", "name", names.items[i],
                                              "summary", summaries.items[i], "available", available,
                                              "reason", available ? NULL : why_not.message,
                                              "source", source->name));
    }
    words_release(&names);
    words_release(&summaries);
}

json_t *counters_describe(void)
{
    json_t *list = json_array();
    describe_source(&perf_source, list);
    describe_source(counter_source_for_hardware(), list);
    return list;
}

static void drop_set(struct group *group)
{
    if (group->set)
        group->source->release(group->set);
    group->set = NULL;
}

static void add_event(struct state *state, const char *event)
{
    struct group *group = perf_source.knows(event) ? &state->software : &state->hardware;
    struct error why_not = group->failure;
    if (words_contain(&group->counted, event))
        return;
    if (group->set && group->source->add(group->set, event, &why_not))
        words_add(&group->counted, event);
    else
        json_object_set_new(state->refusals, event, document_text(why_not.message));
}

static void start_group(struct group *group)
{
    group->opened = memory_new(group->counted.count + 1, sizeof *group->opened);
    group->closed = memory_new(group->counted.count + 1, sizeof *group->closed);
    if (!group->counted.count || !group->source->start(group->set, &group->failure))
        drop_set(group);
}

static void *attach(const struct subject *subject)
{
    struct state *state = memory_new(1, sizeof *state);
    state->refusals = json_object();
    state->hardware.source = counter_source_for_hardware();
    state->software.source = &perf_source;
    state->hardware.set = state->hardware.source->attach(subject->pid, &state->hardware.failure);
    state->software.set = perf_source.attach(subject->pid, &state->software.failure);

    for (size_t i = 0; i < subject->counters->count; i++)
        add_event(state, subject->counters->items[i]);
    for (size_t i = 0; !subject->counters->count && i < COUNT_OF(default_hardware); i++)
        add_event(state, default_hardware[i]);
    for (size_t i = 0; !state->hardware.counted.count && i < COUNT_OF(default_software); i++)
        add_event(state, default_software[i]);
    start_group(&state->hardware);
    start_group(&state->software);
    return state;
}

static void read_group(struct group *group, long long *totals)
{
    if (group->set && !group->source->read(group->set, totals, &group->failure))
        drop_set(group);
}

static void open_window(void *opaque)
{
    struct state *state = opaque;
    read_group(&state->hardware, state->hardware.opened);
    read_group(&state->software, state->software.opened);
}

/* Where threads inherit its events, PAPI answers a failed read with the counts that it had. */
static void drop_if_stuck(struct group *group)
{
    bool any_moved = false, is_stuck = false;
    for (size_t i = 0; i < group->counted.count; i++) {
        bool moved = group->closed[i] > group->opened[i];
        any_moved |= moved;
        for (size_t k = 0; k < COUNT_OF(default_hardware); k++)
            is_stuck |= !moved && strcmp(group->counted.items[i], default_hardware[k]) == 0;
    }
    if (!group->set || (any_moved && !is_stuck))
        return;
    error_set(&group->failure, "the counters stood still, as when another program has the PMU; a "
                               "rare event needs PAPI_TOT_INS beside it");
    drop_set(group);
}

static void close_window(void *opaque)
{
    struct state *state = opaque;
    read_group(&state->hardware, state->hardware.closed);
    read_group(&state->software, state->software.closed);
    drop_if_stuck(&state->hardware);
}

static void set_counter(struct launch_record *record, const char *event, double value,
                        const char *why_not)
{
    char *name = text_format("%s_per_operation", event);
    if (why_not)
        readings_set_unavailable(&record->readings, name, why_not);
    else
        readings_set(&record->readings, name, value);
    free(name);
}

static void report_group(const struct group *group, double operations, struct launch_record *record,
                         json_t *sources)
{
    for (size_t i = 0; i < group->counted.count; i++)
        set_counter(record, group->counted.items[i],
                    (double)(group->closed[i] - group->opened[i]) / operations,
                    group->set ? NULL : group->failure.message);
    if (group->set)
        json_array_append_new(sources, json_pack("{ss ss so}", "source", group->source->name,
                                                 "mode", group->source->mode(group->set), "events",
                                                 document_words(&group->counted)));
}

static void finish(void *opaque, const struct subject *subject, struct launch_record *record)
{
    struct state *state = opaque;
    json_t *sources = json_array(), *refusal;
    const char *event;
    report_group(&state->hardware, subject->operations, record, sources);
    report_group(&state->software, subject->operations, record, sources);
    json_object_foreach (state->refusals, event, refusal)
        set_counter(record, event, 0, json_string_value(refusal));
    double per_cycle = readings_value(&record->readings, "PAPI_TOT_INS_per_operation") /
                       readings_value(&record->readings, "PAPI_TOT_CYC_per_operation");
    if (isfinite(per_cycle))
        readings_set(&record->readings, "instructions_per_cycle", per_cycle);
    record->counters = sources;
}

static void release_group(struct group *group)
{
    drop_set(group);
    words_release(&group->counted);
    free(group->opened);
    free(group->closed);
}

static void release(void *opaque)
{
    struct state *state = opaque;
    release_group(&state->hardware);
    release_group(&state->software);
    json_decref(state->refusals);
    free(state);
}

const struct collector counters_collector = {attach, open_window, close_window, finish, release};
