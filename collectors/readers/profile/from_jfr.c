#include <math.h>
#include <stdlib.h>

#include "base/units.h"
#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/stacks.h"
#include "collectors/readers/profile/jfr_backlog.h"
#include "collectors/readers/profile/jfr_sources.h"
#include "collectors/readers/profile/thread_dump.h"

#define LOST_FRAME "(samples lost)"

/* What one source has given. */
struct tally {
    struct profile_rows rows;
    size_t events, last_chunk;
    bool lacks_counts, lacks_weights;
};

struct reading {
    struct profiles *profiles;
    struct tally tallies[JFR_SOURCE_COUNT];
    size_t chunks;
    struct jfr_backlog backlog;
    char *why_no_cpu_time;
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

static uint32_t lone_frame(struct reading *reading, const char *text)
{
    uint32_t name = profiles_name(reading->profiles, text);
    return profiles_stack(reading->profiles, &name, name != 0);
}

static uint32_t cause_of(struct reading *reading, struct jfr_value event)
{
    char *cause = jfr_name(jfr_get(event, "cause"));
    uint32_t stack = lone_frame(reading, cause);
    free(cause);
    return stack;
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

static void add_dump(struct reading *reading, struct tally *tally, struct jfr_value event)
{
    int64_t ns;
    if (!jfr_nanoseconds(jfr_get(event, "startTime"), &ns) || ns < reading->last_dump_ns)
        return;
    reading->last_dump_ns = ns;
    struct jfr_buffer text = {0};
    jfr_add_text(jfr_get(event, "result"), SIZE_MAX, &text);
    profile_rows_release(&tally->rows);
    tally->lacks_weights = true;
    thread_dump_add(reading->profiles, &tally->rows, jfr_buffer_text(&text));
    free(text.bytes);
}

static bool is_event(const struct jfr_type *type, const char *name)
{
    return name && strcmp(type->name, name) == 0;
}

static void note_no_cpu_time(struct reading *reading)
{
    const struct jfr_settings *settings = &reading->settings;
    bool names_event = settings->is_async_chunk && *settings->event;
    reading->why_no_cpu_time =
        text_format("CPU time is unavailable%s%s, because %s", names_event ? " from event=" : "",
                    names_event ? settings->event : "", jfr_why_no_cpu_time(settings));
}

static void add_event(struct reading *reading, const struct jfr_source *source,
                      const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    struct tally *tally = &reading->tallies[source - jfr_sources];
    if (!source->amount_of) {
        add_dump(reading, tally, value);
        return;
    }
    struct profile_amount amount = source->amount_of(value, &reading->settings);
    if (!(amount.count > 0) && !(amount.weight > 0))
        return;
    /* Each dump lists all that is alive again. */
    if (source->kind == PROFILE_HEAP && tally->last_chunk != reading->chunks) {
        profile_rows_release(&tally->rows);
        *tally = (struct tally){.last_chunk = reading->chunks};
    }
    tally->events++;
    tally->lacks_counts |= isnan(amount.count);
    tally->lacks_weights |= isnan(amount.weight);
    if (isnan(amount.weight) && !reading->why_no_cpu_time && source->kind == PROFILE_CPU)
        note_no_cpu_time(reading);
    struct profile_key key = {source->kind == PROFILE_GC ? cause_of(reading, value)
                              : is_event(event->type, JFR_LOST_SAMPLES_EVENT)
                                  ? lone_frame(reading, LOST_FRAME)
                                  : stack_of(reading, event),
                              name_of(reading, jfr_source_thread(value), false),
                              name_of(reading, jfr_source_class(value), true)};
    amount = (struct profile_amount){fmax(amount.count, 0), fmax(amount.weight, 0)};
    profile_add(&tally->rows, key, amount);
    if (is_event(event->type, JFR_ALLOCATION_SAMPLE_EVENT))
        jfr_backlog_add_sample(&reading->backlog, event, key, amount.weight);
}

/* A bit for each wanted source that takes such events. */
static uint32_t sources_of(const struct reading *reading, const struct jfr_type *type)
{
    uint32_t sources = 0;
    for (int i = 0; i < JFR_SOURCE_COUNT; i++)
        if (reading->profiles->wanted[jfr_sources[i].kind] &&
            (is_event(type, jfr_sources[i].events[0]) || is_event(type, jfr_sources[i].events[1])))
            sources |= 1U << i;
    return sources;
}

static bool add_chunk(struct jfr_chunk *chunk, void *context, struct error *err)
{
    struct reading *reading = context;
    struct jfr_type *types = chunk->metadata.types;
    uint32_t *sources = memory_new(chunk->metadata.type_count, sizeof *sources);
    bool is_first = reading->chunks++ == 0;
    for (size_t i = 0; i < chunk->metadata.type_count; i++) {
        sources[i] = sources_of(reading, &types[i]);
        types[i].wanted = sources[i] || is_event(&types[i], JFR_SETTING_EVENT) ||
                          (is_first && is_event(&types[i], JFR_BACKLOG_EVENT));
    }
    jfr_settings_enter(&reading->settings, chunk);
    jfr_stacks_enter(reading->stacks, chunk);
    jfr_memo_clear(&reading->own_names);
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        uint32_t takers = sources[event.type->index];
        if (!takers && is_event(event.type, JFR_SETTING_EVENT))
            jfr_settings_add(&reading->settings, &event);
        else if (!takers)
            jfr_backlog_add_counter(&reading->backlog, &event);
        for (; takers; takers &= takers - 1)
            add_event(reading, &jfr_sources[__builtin_ctz(takers)], &event);
    }
    free(sources);
    return true;
}

static void weigh_lost_samples(struct reading *reading, struct profile *profile)
{
    struct profile_rows *rows = &profile->rows;
    uint32_t lost = lone_frame(reading, LOST_FRAME);
    struct profile_amount taken = profile_sum(rows);
    for (uint32_t i = 0; i < rows->keys.count; i++)
        taken.count -= profile_key_at(rows, i).stack == lost ? rows->amounts[i].count : 0;
    profile->has_weights &= taken.count > 0;
    for (uint32_t i = 0; profile->has_weights && i < rows->keys.count; i++)
        if (profile_key_at(rows, i).stack == lost)
            rows->amounts[i].weight = rows->amounts[i].count * taken.weight / taken.count;
}

static void adopt_source(struct reading *reading, int index, const struct words *notes)
{
    const struct jfr_source *source = &jfr_sources[index];
    const struct jfr_settings *settings = &reading->settings;
    struct tally *tally = &reading->tallies[index];
    struct profile *profile = &reading->profiles->of[source->kind];
    if (profile->source || !tally->rows.keys.count ||
        (source->most_events && tally->events > source->most_events)) {
        profile_rows_release(&tally->rows);
        return;
    }
    *profile = (struct profile){source->name,       !tally->lacks_counts, !tally->lacks_weights,
                                .has_traces = true, .has_threads = true,  .has_classes = true,
                                .rows = tally->rows};
    if (source->kind == PROFILE_CPU)
        weigh_lost_samples(reading, profile);
    if (strcmp(source->name, JFR_ALLOCATION_SAMPLE_EVENT) == 0)
        jfr_backlog_subtract(&reading->backlog, &profile->rows);
    words_extend(&profile->warnings, notes);
    if (source->caveat)
        words_add(&profile->warnings, source->caveat);
    if (source->kind == PROFILE_CPU && tally->lacks_weights && reading->why_no_cpu_time)
        words_add(&profile->warnings, reading->why_no_cpu_time);
    if (source->kind == PROFILE_CONTENTION && settings->contention_threshold_ns > 0)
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
    free(reading.why_no_cpu_time);
    jfr_backlog_release(&reading.backlog);
    jfr_stacks_destroy(reading.stacks);
    jfr_memo_clear(&reading.own_stacks);
    jfr_memo_clear(&reading.own_methods);
    jfr_memo_clear(&reading.own_names);
    return ok;
}
