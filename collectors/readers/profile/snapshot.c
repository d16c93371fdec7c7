#include "collectors/readers/profile/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/jfr/time_text.h"
#include "collectors/readers/profile/difference.h"
#include "collectors/readers/profile/fold.h"

static json_t *fold_several(struct profiles *profiles, const json_t *rules, const json_t *common,
                            struct error *err)
{
    json_t *list = json_array(),
           *document = json_pack("{si so}", "format", RESULT_FORMAT, "snapshots", list);
    for (enum profile_kind kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        const char *name = profile_types[kind].name;
        const struct profile *profile = &profiles->of[kind];
        if (rules ? !json_object_get(rules, name) : !profile->source)
            continue;
        json_t *snapshot =
            profile->source
                ? profile_fold(profiles, kind, rules ? json_object_get(rules, name) : common, err)
                : json_pack("{ss ss}", "type", name, "unavailable", "the file has none");
        if (json_array_append_new(list, snapshot) != 0) {
            json_decref(document);
            return NULL;
        }
    }
    return document;
}

static bool prepare(struct profiles *profiles, const json_t *request, struct error *err)
{
    const json_t *rules = json_object_get(request, "rules");
    enum profile_kind named = profile_kind_named(document_get_text(request, "type"));
    *profiles = (struct profiles){.event = document_get_text(request, "event"),
                                  .weight_field = document_get_text(request, "weight"),
                                  .event_kind = named};
    for (enum profile_kind kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        profiles->wanted[kind] = rules ? json_object_get(rules, profile_types[kind].name) != NULL
                                       : named == kind || named == PROFILE_KIND_COUNT;
    if (profiles->weight_field && !profiles->event)
        return error_input(err, "--weight names a field of an event; add --event");
    if (rules && profiles->event)
        return error_input(err, "--event gives one snapshot, and --config several; add --type");
    return profile_span_parse(document_get_text(request, "from"), document_get_text(request, "to"),
                              &profiles->span, err);
}

static json_t *fold_one(struct profiles *profiles, enum profile_kind kind, const json_t *request,
                        struct error *err)
{
    const char *minus = document_get_text(request, "minus");
    struct profiles other = {0};
    bool ok = !minus || (prepare(&other, request, err) && profiles_read_file(&other, minus, err) &&
                         profiles_subtract(profiles, &other, kind, err));
    profiles_release(&other);
    return ok ? profile_fold(profiles, kind, json_object_get(request, "rule"), err) : NULL;
}

static json_t *fold_as_asked(struct profiles *profiles, const json_t *request, struct error *err)
{
    const json_t *rule = json_object_get(request, "rule"),
                 *rules = json_object_get(request, "rules");
    enum profile_kind kind = profile_kind_named(document_get_text(request, "type"));
    bool is_named = kind != PROFILE_KIND_COUNT, is_saved = false;
    struct words held = {0};
    for (enum profile_kind other = 0; other < PROFILE_KIND_COUNT; other++) {
        if (!profile_span_is_all(&profiles->span) && !profiles->of[other].rows.keys.count)
            profiles->of[other].source = NULL;
        if (profiles->of[other].source)
            words_add(&held, profile_types[other].name);
        is_saved |= profiles->of[other].saved != NULL;
    }
    if (!is_named && held.count == 1)
        kind = profile_kind_named(held.items[0]);
    char *names = words_join(&held, ", ");
    json_t *snapshot = NULL;
    bool is_several = rules || (is_saved && !is_named && held.count > 1);
    if (is_several && document_get_text(request, "minus"))
        error_input(err, "--minus takes one type at a time; add --type");
    else if (is_several)
        snapshot = fold_several(profiles, rules, rule, err);
    else if (kind != PROFILE_KIND_COUNT && profiles->of[kind].source)
        snapshot = fold_one(profiles, kind, request, err);
    else if (!profile_span_is_all(&profiles->span) && (is_named || !held.count))
        error_input(err, "it holds no such samples in that time; it begins at %s",
                    jfr_date_text(profiles->span.start_epoch_ns, 0).text);
    else if (profiles->event)
        error_input(err, "it holds no %s events; tare inspect counts those that it has",
                    profiles->event);
    else if (is_named)
        error_input(err, "it holds no %s samples; without --type, tare names those that it has",
                    profile_types[kind].name);
    else if (held.count)
        error_input(err, "it holds several types; choose --type from %s", names);
    else
        error_input(err, "it holds no samples of a type that tare knows; tare inspect shows what "
                         "it has, and --event takes any of that");
    free(names);
    words_release(&held);
    return snapshot;
}

json_t *snapshot_read(struct input *input, const json_t *request, struct error *err)
{
    struct profiles profiles;
    json_t *snapshot = NULL;
    if (prepare(&profiles, request, err) && profiles_read(&profiles, input, err)) {
        snapshot = fold_as_asked(&profiles, request, err);
        if (!snapshot)
            error_prefix(err, "%s", input_name(input));
    }
    profiles_release(&profiles);
    return snapshot;
}

json_t *snapshot_take(const char *path, const json_t *request, struct error *err)
{
    struct input *input = input_open(path, err);
    json_t *snapshot = input ? snapshot_read(input, request, err) : NULL;
    input_close(input);
    return snapshot;
}
