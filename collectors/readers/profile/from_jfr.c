#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/selection.h"
#include "collectors/readers/profile/jfr_backlog.h"
#include "collectors/readers/profile/jfr_keys.h"
#include "collectors/readers/profile/jfr_sources.h"
#include "collectors/readers/profile/thread_dump.h"

/* What one source has given. */
struct tally {
    struct profile_rows rows;
    size_t events, last_chunk;
    bool lacks_counts, lacks_weights;
};

struct reading {
    struct profiles *profiles;
    struct tally tallies[JFR_SOURCE_COUNT];
    const struct jfr_source *sources; /* the known ones, or `named` alone */
    int source_count;
    struct jfr_source named;
    struct jfr_selection selection;
    bool weighs_time, lacks_field;
    size_t chunks;
    struct jfr_backlog backlog;
    char *why_no_cpu_time;
    struct jfr_settings settings;
    struct jfr_keys keys;
    int64_t last_dump_ns;
};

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

static bool is_of_jdk_sampler(const struct jfr_source *source)
{
    return source->kind == PROFILE_CPU && source->amount_of &&
           strcmp(source->name, "jdk.ExecutionSample") == 0;
}

static void note_no_cpu_time(struct reading *reading)
{
    const struct jfr_settings *settings = &reading->settings;
    bool names_event = settings->is_async_chunk && *settings->event;
    reading->why_no_cpu_time =
        text_format("CPU time is unavailable%s%s, because %s", names_event ? " from event=" : "",
                    names_event ? settings->event : "", jfr_why_no_cpu_time(settings));
}

static struct profile_amount named_amount(struct reading *reading, struct jfr_value event)
{
    const struct profiles *profiles = reading->profiles;
    if (!profiles->weight_field)
        return (struct profile_amount){1, NAN};
    struct jfr_value field = jfr_get(event, profiles->weight_field);
    reading->lacks_field |=
        (field.kind != JFR_INTEGER && field.kind != JFR_REAL) || field.field->time == JFR_TIMESTAMP;
    int64_t ns = 0;
    if (field.kind == JFR_INTEGER && field.field->time == JFR_TIMESPAN) {
        reading->weighs_time = true;
        return (struct profile_amount){1, jfr_nanoseconds(field, &ns) ? (double)ns : 0};
    }
    double number = fmax(0, field.kind == JFR_REAL ? jfr_real(field) : (double)jfr_integer(field));
    bool is_bytes = profiles->event_kind != PROFILE_KIND_COUNT &&
                    profile_types[profiles->event_kind].mode == PROFILE_MODE_ALLOCATIONS;
    return is_bytes ? (struct profile_amount){1, number} : (struct profile_amount){number, NAN};
}

static double share_inside(const struct reading *reading, struct jfr_value event, double length_ns)
{
    const struct profile_span *span = &reading->profiles->span;
    int64_t ns;
    if (profile_span_is_all(span))
        return 1;
    return jfr_nanoseconds(jfr_get(event, "startTime"), &ns)
               ? profile_span_share(span, ns, length_ns)
               : 0;
}

static void add_event(struct reading *reading, const struct jfr_source *source,
                      const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    struct tally *tally = &reading->tallies[source - reading->sources];
    bool is_named = source == &reading->named;
    if (!is_named && !source->amount_of) {
        if (share_inside(reading, value, 0))
            add_dump(reading, tally, value);
        return;
    }
    struct profile_amount amount =
        is_named ? named_amount(reading, value) : source->amount_of(value, &reading->settings);
    /* One event stands for all the wall samples of an idle stretch. */
    bool is_batch = source->kind == PROFILE_WALL && amount.count > 1;
    double share = share_inside(reading, value, is_batch ? amount.weight : 0);
    amount = (struct profile_amount){share * amount.count, share * amount.weight};
    bool counts = amount.count > 0 || amount.weight > 0;
    struct profile_key key =
        counts ? jfr_key_of(&reading->keys, source->kind, event) : (struct profile_key){0};
    if (!is_named && is_event(event->type, JFR_ALLOCATION_SAMPLE_EVENT))
        jfr_backlog_add_sample(&reading->backlog, event, key, amount.weight);
    if (!counts)
        return;
    /* Each dump lists all that is alive again. */
    if (!is_named && source->kind == PROFILE_HEAP && tally->last_chunk != reading->chunks) {
        profile_rows_release(&tally->rows);
        *tally = (struct tally){.last_chunk = reading->chunks};
    }
    tally->events++;
    tally->lacks_counts |= isnan(amount.count);
    tally->lacks_weights |= isnan(amount.weight);
    if (isnan(amount.weight) && !reading->why_no_cpu_time && is_of_jdk_sampler(source))
        note_no_cpu_time(reading);
    profile_add(&tally->rows, key,
                (struct profile_amount){fmax(amount.count, 0), fmax(amount.weight, 0)});
}

/* A bit for each wanted source that takes such events. */
static uint32_t sources_of(struct reading *reading, const struct jfr_type *type)
{
    if (reading->profiles->event)
        return type->is_event && jfr_selects(&reading->selection, type->name);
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
    if (is_first)
        reading->profiles->span.start_epoch_ns = chunk->header.start_epoch_ns;
    for (size_t i = 0; i < chunk->metadata.type_count; i++) {
        sources[i] = sources_of(reading, &types[i]);
        types[i].wanted = sources[i] || is_event(&types[i], JFR_SETTING_EVENT) ||
                          (is_first && is_event(&types[i], JFR_BACKLOG_EVENT));
    }
    jfr_settings_enter(&reading->settings, chunk);
    jfr_keys_enter(&reading->keys, chunk);
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        uint32_t takers = sources[event.type->index];
        if (!takers && is_event(event.type, JFR_SETTING_EVENT))
            jfr_settings_add(&reading->settings, &event);
        else if (!takers)
            jfr_backlog_add_counter(&reading->backlog, &event);
        for (; takers; takers &= takers - 1)
            add_event(reading, &reading->sources[__builtin_ctz(takers)], &event);
    }
    free(sources);
    return true;
}

static void weigh_lost_samples(struct reading *reading, struct profile *profile)
{
    struct profile_rows *rows = &profile->rows;
    uint32_t lost = jfr_lost_stack(&reading->keys);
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
    const struct jfr_source *source = &reading->sources[index];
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
    if (source == &reading->named && reading->profiles->event_kind == PROFILE_KIND_COUNT)
        profile->other = profile_type_of(PROFILE_OTHER, NULL);
    if (is_of_jdk_sampler(source) && tally->lacks_weights)
        profile->period_ns = settings->is_async_chunk ? 0 : settings->jdk_period_ns;
    if (source->kind == PROFILE_CPU && source->amount_of)
        weigh_lost_samples(reading, profile);
    if (strcmp(source->name, JFR_ALLOCATION_SAMPLE_EVENT) == 0)
        jfr_backlog_subtract(&reading->backlog, &profile->rows);
    words_extend(&profile->warnings, notes);
    if (source->caveat)
        words_add(&profile->warnings, source->caveat);
    if (is_of_jdk_sampler(source) && reading->why_no_cpu_time)
        words_add(&profile->warnings, reading->why_no_cpu_time);
    if (source->kind == PROFILE_CONTENTION && settings->contention_threshold_ns > 0)
        words_take(
            &profile->warnings,
            text_format("waits under %s were not recorded",
                        units_seconds(settings->contention_threshold_ns / NS_PER_SECOND).text));
}

static void choose_sources(struct reading *reading)
{
    const struct profiles *profiles = reading->profiles;
    reading->sources = profiles->event ? &reading->named : jfr_sources;
    reading->source_count = profiles->event ? 1 : JFR_SOURCE_COUNT;
    if (!profiles->event)
        return;
    bool is_other = profiles->event_kind == PROFILE_KIND_COUNT;
    reading->named =
        (struct jfr_source){is_other ? PROFILE_OTHER_PLACE : profiles->event_kind, profiles->event};
    reading->selection = jfr_selection_create(&(struct words){(char **)&profiles->event, 1});
}

static bool check_named(const struct reading *reading, struct error *err)
{
    const struct profiles *profiles = reading->profiles;
    if (!jfr_selection_check(&reading->selection, err))
        return false;
    if (reading->lacks_field)
        return error_input(err,
                           "%s has no amount called \"%s\"; tare inspect --event shows its fields",
                           profiles->event, profiles->weight_field);
    const struct profile_type *type = &profile_types[reading->named.kind];
    return !reading->weighs_time ||
           (type->weight_unit && strcmp(type->weight_unit, "nanoseconds") == 0) ||
           error_input(err, "%s is a time, and %s is not; leave out --type", profiles->weight_field,
                       type->name);
}

bool profiles_read_jfr(struct profiles *profiles, struct input *input, struct error *err)
{
    struct reading reading = {.profiles = profiles, .keys = jfr_keys_create(profiles)};
    struct words notes = {0};
    choose_sources(&reading);
    bool ok = jfr_read(input, add_chunk, &reading, &notes, err) &&
              (check_named(&reading, err) || error_context(err, "%s", input_name(input)));
    for (int i = 0; i < reading.source_count; i++)
        adopt_source(&reading, i, &notes);
    jfr_selection_release(&reading.selection);
    words_release(&notes);
    free(reading.why_no_cpu_time);
    jfr_backlog_release(&reading.backlog);
    jfr_keys_release(&reading.keys);
    return ok;
}
