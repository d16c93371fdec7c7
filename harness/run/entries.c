#include "run/entries.h"

#include "base/document.h"
#include "base/result.h"
#include "base/secrets.h"
#include "run/contests.h"
#include "run/curves.h"
#include "run/inputs.h"
#include "run/rankings.h"

static const char *const list_names[ENTRIES_LISTS] = {"comparisons", "skipped", "tests"};

/* Of the first entry whose index is no lower. */
static size_t place_of(const json_t *entries, size_t index)
{
    size_t low = 0, high = json_array_size(entries);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (document_get_number(json_array_get(entries, middle), "index") < (double)index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

json_t *entries_find(const json_t *result, enum entry_list list, size_t index)
{
    const json_t *entries = json_object_get(result, list_names[list]);
    json_t *entry = json_array_get(entries, place_of(entries, index));
    return document_get_number(entry, "index") == (double)index ? entry : NULL;
}

void entries_put(json_t *result, enum entry_list list, size_t index, json_t *entry)
{
    json_t *entries = json_object_get(result, list_names[list]);
    secrets_mask_document(entry);
    bool replaces = entries_find(result, list, index) != NULL;
    json_object_set_new(entry, "index", json_integer((json_int_t)index));
    (replaces ? json_array_set : json_array_insert)(entries, place_of(entries, index), entry);
}

static bool check_same_plan(const json_t *result, const json_t *part, struct error *err)
{
    const json_t *inputs = json_object_get(result, "inputs");
    const char *folder = document_get_text(part, "folder");
    if (!inputs != !json_object_get(part, "inputs"))
        return error_input(err, "tare 0.1.0 made %s, and did not note what it depended on",
                           inputs ? folder : document_get_text(result, "folder"));
    const char *changed = inputs_find_change(inputs, json_object_get(part, "inputs"));
    if (json_equal(json_object_get(result, "fingerprint"), json_object_get(part, "fingerprint")))
        return !changed ||
               error_input(err, "%s differs from that of the run in %s", changed, folder);
    return error_input(
        err, "the scenario, its files or its options are not those of the run in %s%s%s%s", folder,
        changed ? " (" : "", changed ? changed : "", changed ? " differs)" : "");
}

bool entries_adopt(json_t *result, const json_t *part, bool with_invalid, struct error *err)
{
    if (!check_same_plan(result, part, err))
        return false;
    json_object_update_missing(json_object_get(result, "inputs"), json_object_get(part, "inputs"));
    for (int list = 0; list < ENTRIES_LISTS; list++) {
        json_t *entry;
        size_t place;
        json_array_foreach (json_object_get(part, list_names[list]), place, entry) {
            size_t index = (size_t)json_integer_value(json_object_get(entry, "index"));
            bool is_invalid = document_text_is(entry, "verdict", "invalid") ||
                              document_text_is(entry, "status", "error");
            bool is_finished = list != ENTRIES_COMPARISONS || result_is_finished(entry);
            if (is_finished &&
                (!is_invalid || (with_invalid && !entries_find(result, list, index))))
                entries_put(result, list, index, entry);
        }
    }
    return true;
}

void entries_note_machine(const json_t *result, const json_t *measured_in)
{
    json_t *entry;
    size_t place;
    json_array_foreach (json_object_get(result, "comparisons"), place, entry)
        if (!json_object_get(entry, "machine_kind"))
            json_object_set(entry, "machine_kind",
                            json_object_get(json_object_get(measured_in, "machine"), "kind"));
}

bool entries_merge(json_t *result, const json_t *part, struct error *err)
{
    if (!json_object_get(result, "parts")) {
        json_object_set_new(result, "parts", json_array());
        json_object_set(result, "machine", json_object_get(part, "machine"));
    }
    const json_t *machine = json_object_get(part, "machine");
    entries_note_machine(part, part);
    json_array_append_new(json_object_get(result, "parts"),
                          json_pack("{sO? sO? sO? sO?}", "folder", json_object_get(part, "folder"),
                                    "host", json_object_get(machine, "host"), "shard",
                                    json_object_get(part, "shard"), "harness",
                                    json_object_get(part, "harness")));
    return entries_adopt(result, part, true, err);
}

size_t entries_count(const json_t *result)
{
    size_t count = 0;
    for (int list = 0; list < ENTRIES_LISTS; list++)
        count += json_array_size(json_object_get(result, list_names[list]));
    return count;
}

void entries_close(json_t *result)
{
    const json_t *comparisons = json_object_get(result, "comparisons");
    json_object_set_new(result, "curves", curves_of(comparisons));
    json_object_set_new(result, "rankings", rankings_of(comparisons));
    contests_add(result);
    json_object_set_new(result, "chance", rankings_chance(comparisons));
    if ((double)entries_count(result) >= document_get_number(result, "planned"))
        json_object_del(result, "planned_names");
}
