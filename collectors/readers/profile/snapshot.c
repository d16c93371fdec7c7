#include "collectors/readers/profile/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/profile/fold.h"
#include "collectors/readers/profile/journal_lines.h"
#include "collectors/readers/profile/pprof_file.h"

static bool read_profiles(struct profiles *profiles, struct input *input, struct error *err)
{
    const unsigned char *head;
    size_t size, blanks = 0;
    if (!input_peek(input, &head, &size, err))
        return false;
    while (blanks < size && head[blanks] && strchr(" \t\r\n", head[blanks]))
        blanks++;
    if (jfr_recognises(head, size))
        return profiles_read_jfr(profiles, input, err);
    if (size >= strlen(JOURNAL_MAGIC) && memcmp(head, JOURNAL_MAGIC, strlen(JOURNAL_MAGIC)) == 0)
        return profiles_read_journal(profiles, input, err);
    if (pprof_recognises(head, size))
        return profiles_read_pprof(profiles, input, err);
    if (blanks < size && head[blanks] == '{')
        return profiles_read_saved(profiles, input, err);
    return error_input(err,
                       "%s is %s; give a JFR recording, the file of tare's agent, a pprof profile, "
                       "or a snapshot's JSON just as it was saved",
                       input_name(input), size ? "not a profile" : "empty");
}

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

static json_t *fold_as_asked(struct profiles *profiles, const json_t *request, struct error *err)
{
    const json_t *rule = json_object_get(request, "rule"),
                 *rules = json_object_get(request, "rules");
    enum profile_kind kind = profile_kind_named(document_get_text(request, "type"));
    bool is_named = kind != PROFILE_KIND_COUNT, is_saved = false;
    struct words held = {0};
    for (enum profile_kind other = 0; other < PROFILE_KIND_COUNT; other++) {
        if (profiles->of[other].source)
            words_add(&held, profile_types[other].name);
        is_saved |= profiles->of[other].saved != NULL;
    }
    if (!is_named && held.count == 1)
        kind = profile_kind_named(held.items[0]);
    char *names = words_join(&held, ", ");
    json_t *snapshot = NULL;
    if (rules || (is_saved && !is_named && held.count > 1))
        snapshot = fold_several(profiles, rules, rule, err);
    else if (kind != PROFILE_KIND_COUNT && profiles->of[kind].source)
        snapshot = profile_fold(profiles, kind, rule, err);
    else if (is_named)
        error_input(err, "it holds no %s samples; without --type, tare names those that it has",
                    profile_types[kind].name);
    else if (held.count)
        error_input(err, "it holds several types; choose --type from %s", names);
    else
        error_input(err, "it holds no samples of any type; tare inspect shows what it has");
    free(names);
    words_release(&held);
    return snapshot;
}

json_t *snapshot_read(struct input *input, const json_t *request, struct error *err)
{
    const json_t *rules = json_object_get(request, "rules");
    enum profile_kind named = profile_kind_named(document_get_text(request, "type"));
    struct profiles profiles = {0};
    for (enum profile_kind kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        profiles.wanted[kind] = rules ? json_object_get(rules, profile_types[kind].name) != NULL
                                      : named == kind || named == PROFILE_KIND_COUNT;
    bool found;
    json_t *snapshot = NULL;
    if (input_next(input, &found, err) && (found || error_input(err, "the archive is empty")) &&
        read_profiles(&profiles, input, err)) {
        char *name = text_copy(input_name(input));
        if (input_next(input, &found, err) &&
            (!found || error_input(err, "the archive holds more files; unpack the one to fold")))
            snapshot = fold_as_asked(&profiles, request, err);
        if (!snapshot)
            error_prefix(err, "%s", name);
        free(name);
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
