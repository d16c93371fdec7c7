#include "collectors/readers/profile/difference.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"

/* Samples whose mean weights differ by more are not counted against each other. */
#define SAME_PERIOD_SHARE 0.05

static bool follows_generated_class(const char *name, size_t length)
{
    static const char *const stems[] = {"$$Lambda", "$$Lambda$", "$Proxy", "proxy", "Accessor"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (length >= strlen(stems[i]) &&
            memcmp(name + length - strlen(stems[i]), stems[i], strlen(stems[i])) == 0)
            return true;
    return false;
}

static uint32_t common_name(struct profiles *to, const struct profiles *from, uint32_t name)
{
    if (!name)
        return 0;
    size_t length, kept = 0;
    const char *text = jfr_numbered(&from->names, name, &length);
    char *common = memory_new(length + 1, 1);
    while (*text) {
        bool is_serial = strchr("./+", *text) ? isdigit((unsigned char)text[1])
                                              : isdigit((unsigned char)*text) &&
                                                    follows_generated_class(common, kept);
        if (is_serial)
            text += 1 + strspn(text + 1, "0123456789abcdefx");
        else
            common[kept++] = *text++;
    }
    uint32_t number = profiles_name(to, common);
    free(common);
    return number;
}

uint32_t profiles_common_stack(struct profiles *to, const struct profiles *from, uint32_t stack,
                               struct jfr_memo *known)
{
    size_t bytes;
    const uint32_t *names = jfr_numbered(&from->stacks, stack, &bytes);
    size_t depth = bytes / sizeof *names;
    uint32_t *common = memory_new(depth + 1, sizeof *common);
    for (size_t i = 0; i < depth; i++) {
        uint64_t *name = jfr_memo_at(known, names[i]);
        if (!*name)
            *name = common_name(to, from, names[i]);
        common[i] = (uint32_t)*name;
    }
    uint32_t number = profiles_stack(to, common, depth);
    free(common);
    return number;
}

static void add_rows(struct profiles *to, struct profile_rows *sum, const struct profiles *from,
                     const struct profile_rows *rows, double sign)
{
    struct jfr_memo known = {0};
    for (uint32_t i = 0; i < rows->keys.count; i++) {
        struct profile_key key = profile_key_at(rows, i);
        size_t length;
        key.stack = profiles_common_stack(to, from, key.stack, &known);
        key.thread =
            key.thread ? profiles_name(to, jfr_numbered(&from->names, key.thread, &length)) : 0;
        key.class = common_name(to, from, key.class);
        profile_add(
            sum, key,
            (struct profile_amount){sign * rows->amounts[i].count, sign * rows->amounts[i].weight});
    }
    jfr_memo_clear(&known);
}

static bool is_partial(const struct profile *profile)
{
    return json_number_value(json_object_get(profile->saved, "left_out")) != 0 ||
           profile->minus_total;
}

static bool find_common_measure(struct profile *own, const struct profile *other,
                                enum profile_kind kind, struct error *err)
{
    if (is_partial(own) || is_partial(other))
        return error_input(
            err, "a snapshot that was saved with --min or --minus lacks rows; give the recordings");
    struct profile_amount ours = profile_sum(&own->rows), theirs = profile_sum(&other->rows);
    bool is_one_type = profile_type_in(kind, own) == profile_type_in(kind, other);
    bool weighs_alike = own->has_weights == other->has_weights;
    own->has_counts &= other->has_counts;
    own->has_weights &= other->has_weights;
    if (own->has_weights && profile_type_in(kind, own)->is_about_count &&
        fabs(log(ours.weight / ours.count / (theirs.weight / theirs.count))) > SAME_PERIOD_SHARE)
        own->has_counts = false;
    if (!own->has_weights && own->period_ns && other->period_ns &&
        own->period_ns != other->period_ns)
        return error_input(
            err, "the two were not sampled at one period; record both with the same settings");
    return (is_one_type && weighs_alike && (own->has_counts || own->has_weights)) ||
           error_input(err,
                       "its samples, from %s, do not measure what those from %s do; record both in "
                       "the same way",
                       own->source, other->source);
}

bool profiles_subtract(struct profiles *profiles, const struct profiles *other,
                       enum profile_kind kind, struct error *err)
{
    struct profile *own = &profiles->of[kind];
    const struct profile *theirs = &other->of[kind];
    if (!theirs->source || !theirs->rows.keys.count)
        return error_input(err, "the file after --minus holds no %s samples%s",
                           profile_type_in(kind, own)->name,
                           profile_span_is_all(&other->span) ? "" : " in that time");
    if (!find_common_measure(own, theirs, kind, err))
        return false;
    own->has_traces &= theirs->has_traces;
    own->has_threads &= theirs->has_threads;
    own->has_classes &= theirs->has_classes;
    struct profile_amount sum = profile_sum(&theirs->rows);
    own->minus_total = round(profile_value_is_count(kind, own) ? sum.count : sum.weight);
    struct profile_rows difference = {0};
    add_rows(profiles, &difference, profiles, &own->rows, 1);
    add_rows(profiles, &difference, other, &theirs->rows, -1);
    profile_rows_release(&own->rows);
    own->rows = difference;
    for (size_t i = 0; i < theirs->warnings.count; i++)
        if (!words_contain(&own->warnings, theirs->warnings.items[i]))
            words_take(&own->warnings,
                       text_format("in the file after --minus, %s", theirs->warnings.items[i]));
    return true;
}
