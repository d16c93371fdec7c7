#include <math.h>
#include <stdlib.h>

#include "base/units.h"
#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/stacks.h"
#include "collectors/readers/profile/jfr_sources.h"
#include "collectors/readers/profile/thread_dump.h"

struct reading {
    struct profiles *profiles;
    struct profile_rows rows[JFR_SOURCE_COUNT];
    struct jfr_settings settings;
    struct jfr_stacks *stacks;
    struct jfr_memo own_stacks, own_methods; /* by the numbers of `stacks` */
    struct jfr_memo own_names;               /* of threads and classes, by pool entry */
    int64_t last_dump_ns;
};

static uint32_t translate_stack(struct reading *reading, uint32_t number)
{
    struct jfr_stack stack =
        number ? jfr_stacks_get(reading->stacks, number) : (struct jfr_stack){0};
    uint32_t *names = memory_new(stack.depth + 1, sizeof *names);
    for (size_t i = 0; i < stack.depth; i++) {
        uint64_t *name = jfr_memo_at(&reading->own_methods, stack.methods[i]);
        if (!*name)
            *name = profiles_name(reading->profiles,
                                  jfr_stacks_method_name(reading->stacks, stack.methods[i]));
        names[i] = (uint32_t)*name;
    }
    uint32_t own = profiles_stack(reading->profiles, names, stack.depth);
    free(names);
    return own;
}

static uint32_t stack_of(struct reading *reading, const struct jfr_event *event)
{
    const struct jfr_field *field = jfr_stack_field(event->type);
    uint32_t number = 0;
    if (field)
        jfr_stacks_find(reading->stacks, &(struct jfr_stack_key){field, jfr_key(event, field)}, 1,
                        &number);
    uint64_t *own = jfr_memo_at(&reading->own_stacks, number);
    if (!*own)
        *own = translate_stack(reading, number);
    return (uint32_t)*own;
}

static uint32_t cause_of(struct reading *reading, struct jfr_value event)
{
    char *cause = jfr_name(jfr_get(event, "cause"));
    uint32_t name = profiles_name(reading->profiles, cause);
    free(cause);
    return profiles_stack(reading->profiles, &name, name != 0);
}

static uint32_t name_of(struct reading *reading, struct jfr_value named, bool is_class)
{
    uint64_t *known = jfr_memo_at(&reading->own_names, named.entry);
    if (!named.entry || !*known) {
        char *name = jfr_name(jfr_get(named, is_class ? "name" : "javaName"));
        name = name ? name : jfr_name(jfr_get(named, "osName"));
        *known = (is_class ? profiles_class_name : profiles_name)(reading->profiles, name);
        free(name);
    }
    return (uint32_t)*known;
}

static void add_dump(struct reading *reading, struct profile_rows *rows, struct jfr_value event)
{
    int64_t ns;
    if (!jfr_nanoseconds(jfr_get(event, "startTime"), &ns) || ns < reading->last_dump_ns)
        return;
    reading->last_dump_ns = ns;
    struct jfr_buffer text = {0};
    jfr_add_text(jfr_get(event, "result"), SIZE_MAX, &text);
    profile_rows_release(rows);
    thread_dump_add(reading->profiles, rows, jfr_buffer_text(&text));
    free(text.bytes);
}

static void add_event(struct reading *reading, const struct jfr_source *source,
                      const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    struct profile_rows *rows = &reading->rows[source - jfr_sources];
    if (!source->amount_of) {
        add_dump(reading, rows, value);
        return;
    }
    struct profile_amount amount = source->amount_of(value, &reading->settings);
    if (!amount.count && !amount.weight)
        return;
    struct profile_key key = {source->kind == PROFILE_GC ? cause_of(reading, value)
                                                         : stack_of(reading, event),
                              name_of(reading, jfr_source_thread(value), false),
                              name_of(reading, jfr_source_class(value), true)};
    profile_add(rows, key, amount);
}

static const struct jfr_source *source_of(const struct reading *reading, const char *event)
{
    const bool *wanted = reading->profiles->wanted;
    for (const struct jfr_source *source = jfr_sources; source < jfr_sources + JFR_SOURCE_COUNT;
         source++)
        for (size_t i = 0; i < COUNT_OF(source->events) && source->events[i]; i++)
            if (strcmp(source->events[i], event) == 0 &&
                (wanted[source->kind] || (source->kind == PROFILE_CPU && wanted[PROFILE_WALL])))
                return source;
    return NULL;
}

static bool add_chunk(struct jfr_chunk *chunk, void *context, struct error *err)
{
    struct reading *reading = context;
    struct jfr_type *types = chunk->metadata.types;
    const struct jfr_source **sources = memory_new(chunk->metadata.type_count, sizeof(void *));
    for (size_t i = 0; i < chunk->metadata.type_count; i++) {
        sources[i] = source_of(reading, types[i].name);
        types[i].wanted = sources[i] || strcmp(types[i].name, JFR_SETTING_EVENT) == 0;
    }
    jfr_stacks_enter(reading->stacks, chunk);
    jfr_memo_clear(&reading->own_names);
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        if (sources[event.type->index])
            add_event(reading, sources[event.type->index], &event);
        else
            jfr_settings_add(&reading->settings, &event);
    }
    free(sources);
    return true;
}

static void weigh_by_period(struct profile *profile, double period_ns)
{
    profile->has_weights = period_ns > 0;
    for (uint32_t i = 0; profile->has_weights && i < profile->rows.keys.count; i++)
        profile->rows.amounts[i].weight = profile->rows.amounts[i].count * period_ns;
}

static void adopt_source(struct reading *reading, int index, const struct words *notes)
{
    const struct jfr_source *source = &jfr_sources[index];
    const struct jfr_settings *settings = &reading->settings;
    bool is_periodic = index == JFR_EXECUTION_SAMPLES || index == JFR_WALL_SAMPLES;
    /* Before version 4, async-profiler wrote its wall samples as the JDK's own event. */
    enum profile_kind kind =
        is_periodic && settings->samples_wall_clock ? PROFILE_WALL : source->kind;
    struct profile *profile = &reading->profiles->of[kind];
    if (profile->source || !reading->rows[index].keys.count) {
        profile_rows_release(&reading->rows[index]);
        return;
    }
    *profile = (struct profile){
        source->name,        source->has_counts,  source->has_weights,         .has_traces = true,
        .has_threads = true, .has_classes = true, .rows = reading->rows[index]};
    if (is_periodic)
        weigh_by_period(profile, kind == PROFILE_WALL && settings->wall_period_ns != 0
                                     ? settings->wall_period_ns
                                 : kind == PROFILE_CPU || settings->samples_wall_clock
                                     ? settings->cpu_period_ns
                                     : 0);
    words_extend(&profile->warnings, notes);
    if (source->caveat)
        words_add(&profile->warnings, source->caveat);
    if (kind == PROFILE_CONTENTION && settings->contention_threshold_ns > 0)
        words_take(
            &profile->warnings,
            text_format("waits under %s were not recorded",
                        units_seconds(settings->contention_threshold_ns / NS_PER_SECOND).text));
}

bool profiles_read_jfr(struct profiles *profiles, struct input *input, struct error *err)
{
    struct reading reading = {.profiles = profiles, .stacks = jfr_stacks_create(SIZE_MAX)};
    struct words notes = {0};
    bool ok = jfr_read(input, add_chunk, &reading, &notes, err);
    for (int i = 0; i < JFR_SOURCE_COUNT; i++)
        adopt_source(&reading, i, &notes);
    words_release(&notes);
    jfr_stacks_destroy(reading.stacks);
    jfr_memo_clear(&reading.own_stacks);
    jfr_memo_clear(&reading.own_methods);
    jfr_memo_clear(&reading.own_names);
    return ok;
}
