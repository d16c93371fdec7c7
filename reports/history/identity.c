/* The closest likenesses are matched first, so a comparison takes over a series that it only
 * resembles when nothing in its run has a better claim. */
#include "reports/history/identity.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/history/store.h"
#include "reports/wording.h"

enum likeness {
    SAME_DETAILS,
    SAME_QUESTION,
    /* The rest need a name that was given. */
    OTHER_FLAGS,
    OTHER_VERSION,
    OTHER_COMMAND,
    UNRELATED,
};

/* Lists end with NULL. */
static const char *const never_differ[] = {
    "name",    "metric", "scope",          "cores", "gc", "jdk", "machine", "latency_statistic",
    "reading", "unit",   "metric_reading", "arms",  NULL};
static const char *const subjects[] = {"workload", "profiler", NULL};
static const char *const conditions[] = {"jvm_flags", "load", NULL};
static const char *const details[] = {"flags",    "parameters",   "baseline",  "allocator",
                                      "schedule", "budget_limit", "precision", NULL};

static void copy_fields(json_t *to, const json_t *from, const char *const *keys)
{
    for (; *keys; keys++)
        if (json_object_get(from, *keys))
            json_object_set(to, *keys, json_object_get(from, *keys));
}

/* Only what tells one arm from another, and for tare versus alone. */
static void reduce_arms(json_t *identity, const json_t *comparison)
{
    static const char *const kept[] = {"name", "jdk", "gc", NULL};
    json_object_del(identity, "arms");
    if (!json_object_get(comparison, "versus"))
        return;
    json_t *arms = json_array(), *arm;
    size_t index;
    json_array_foreach (json_object_get(comparison, "arms"), index, arm) {
        json_array_append_new(arms, json_object());
        copy_fields(json_array_get(arms, index), arm, kept);
    }
    json_object_update_new(identity, json_pack("{so sO}", "arms", arms, "versus",
                                               json_object_get(comparison, "versus")));
}

json_t *identity_of(const json_t *result, const json_t *comparison, const char *reading,
                    const char *unit)
{
    json_t *identity = json_object(), *rest = json_object();
    copy_fields(identity, comparison, never_differ);
    reduce_arms(identity, comparison);
    copy_fields(identity, comparison, subjects);
    copy_fields(identity, comparison, conditions);
    copy_fields(rest, comparison, details);
    char *text = json_dumps(rest, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    json_object_update_new(identity,
                           json_pack("{so ss ss sI}", "machine",
                                     document_text(result_machine_name(result, comparison)),
                                     "reading", reading, "unit", unit, "checksum",
                                     (json_int_t)crc32_z(0, (const Bytef *)text, strlen(text))));
    free(text);
    json_decref(rest);
    return identity;
}

/* What was stored without a field agrees with any value of it. */
static bool agree(const json_t *one, const json_t *other, const char *const *keys)
{
    for (; *keys; keys++) {
        const json_t *first = json_object_get(one, *keys), *second = json_object_get(other, *keys);
        if (first && second && !json_equal(first, second))
            return false;
    }
    return true;
}

/* Moves past a version, such as 1.10.2. */
static const char *past_version(const char *text)
{
    return isdigit((unsigned char)*text) ? text + strspn(text, "0123456789.") : text;
}

static bool differ_only_in_versions(const char *one, const char *other)
{
    for (;; one++, other++) {
        one = past_version(one);
        other = past_version(other);
        if (*one != *other || !*one)
            return *one == *other;
    }
}

/* A command or flags stand for themselves, for want of a name. */
static bool is_command_line(const char *text)
{
    return *text == '-' || strstr(text, " -") || strncmp(text, "java ", strlen("java ")) == 0;
}

static enum likeness likeness_of(const json_t *one, const json_t *other)
{
    if (!agree(one, other, never_differ))
        return UNRELATED;
    if (agree(one, other, subjects) && agree(one, other, conditions))
        return json_equal(json_object_get(one, "checksum"), json_object_get(other, "checksum"))
                   ? SAME_DETAILS
                   : SAME_QUESTION;
    if (!wording_was_named(one))
        return UNRELATED;
    enum likeness likeness = OTHER_FLAGS;
    for (const char *const *key = subjects; *key; key++) {
        const char *first = document_get_text(one, *key), *second = document_get_text(other, *key);
        enum likeness own = !second                                             ? UNRELATED
                            : strcmp(first, second) == 0                        ? OTHER_FLAGS
                            : differ_only_in_versions(first, second)            ? OTHER_VERSION
                            : is_command_line(first) && is_command_line(second) ? OTHER_COMMAND
                                                                                : UNRELATED;
        likeness = own > likeness ? own : likeness;
    }
    return likeness;
}

static int count_related(const json_t *identity, const json_t *identities)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(identities); i++)
        count += likeness_of(identity, json_array_get(identities, i)) != UNRELATED;
    return count;
}

/* With nothing but the name to go by, neither side may have had a sibling in its run. */
static bool has_rival(const json_t *identity, const json_t *wanted, const json_t *series,
                      const json_t *namesakes)
{
    json_t *contemporaries = json_array(), *other;
    size_t index;
    json_array_foreach (namesakes, index, other)
        if (json_equal(json_object_get(other, "last_run"), json_object_get(series, "last_run")))
            json_array_append(contemporaries, json_object_get(other, "identity"));
    bool has = count_related(identity, wanted) > 1 || count_related(identity, contemporaries) > 1;
    json_decref(contemporaries);
    return has;
}

/* Takes the series out of the unclaimed ones. */
static json_t *claim(const json_t *identity, enum likeness likeness, const json_t *wanted,
                     json_t *unclaimed)
{
    json_t *series;
    size_t index;
    json_array_foreach (unclaimed, index, series)
        if (likeness_of(identity, json_object_get(series, "identity")) == likeness &&
            (likeness != OTHER_COMMAND || !has_rival(identity, wanted, series, unclaimed))) {
            json_array_remove(unclaimed, index);
            return series;
        }
    return json_null();
}

json_t *identity_match(const json_t *wanted, const json_t *known)
{
    json_t *by_name = json_object(), *matches = json_array(), *entry;
    size_t index;
    json_array_foreach (wanted, index, entry) {
        json_object_set_new(by_name, document_get_text(entry, "name"), json_array());
        json_array_append_new(matches, json_null());
    }
    json_array_foreach (known, index, entry)
        json_array_append(
            json_object_get(by_name, document_get_text(json_object_get(entry, "identity"), "name")),
            entry);
    for (enum likeness likeness = SAME_DETAILS; likeness < UNRELATED; likeness++)
        json_array_foreach (wanted, index, entry)
            if (json_is_null(json_array_get(matches, index)))
                json_array_set(matches, index,
                               claim(entry, likeness, wanted,
                                     json_object_get(by_name, document_get_text(entry, "name"))));
    json_decref(by_name);
    return matches;
}

char *identity_label(const json_t *identity)
{
    struct words parts = {0};
    const char *reading = document_get_text(identity, "reading");
    bool is_kernel = document_text_is(identity, "reading", STORE_KERNEL);
    words_take(&parts, is_kernel ? text_copy(wording_text(identity, "name"))
                                 : wording_full_label(identity));
    if (reading && !is_kernel && strcmp(reading, STORE_OVERHEAD) != 0)
        words_add(&parts, reading);
    else if (json_object_get(identity, "versus"))
        words_add(&parts, wording_text(identity, "metric"));
    for (const char *const *key = conditions; *key; key++) {
        const char *text = document_get_text(identity, *key);
        if (text && *text && !strstr(parts.items[0], text))
            words_take(&parts, text_format("with %s", text));
    }
    words_take(&parts, text_format("on %s", document_get_text(identity, "machine")));
    char *joined = words_join(&parts, ", "), *label = wording_one_line(joined);
    free(joined);
    words_release(&parts);
    return label;
}
