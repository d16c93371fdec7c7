#include "cli/keeping.h"

#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/history/history.h"
#include "reports/page/page.h"

bool keeping_label(const struct keeping_settings *settings, json_t *result, struct error *err)
{
    if (!json_is_object(json_object_get(result, "labels")))
        json_object_set_new(result, "labels", json_object());
    for (size_t i = 0; i < settings->labels.count; i++) {
        const char *label = settings->labels.items[i], *equals = strchr(label, '=');
        if (!equals || equals == label)
            return error_input(
                err, "--label takes KEY=VALUE, as in --label build=1207, and not \"%s\"", label);
        json_t *key = document_take_text(text_format("%.*s", (int)(equals - label), label));
        json_object_set_new(json_object_get(result, "labels"), json_string_value(key),
                            document_text(equals + 1));
        json_decref(key);
    }
    if (settings->machine_name)
        json_object_set_new(result, "machine_name", document_text(settings->machine_name));
    return true;
}

bool keeping_check_store(const struct keeping_settings *settings, struct error *err)
{
    struct store *store = settings->store ? store_open(settings->store, true, err) : NULL;
    bool ok = store || !settings->store;
    store_close(store);
    return ok;
}

static json_t *add_to_history(const char *path, const json_t *result, struct error *err)
{
    struct store *store = store_open(path, true, err);
    json_t *addition = store ? store_add(store, result, err) : NULL;
    json_t *history =
        addition ? history_examine(store, (struct history_request){.with_nights = true}, err)
                 : NULL;
    if (addition)
        history_print_addition(addition, "", stderr);
    json_decref(addition);
    store_close(store);
    return history;
}

bool keeping_finish(const struct keeping_settings *settings, json_t *result, struct error *err)
{
    json_t *history = settings->store ? add_to_history(settings->store, result, err) : NULL;
    bool ok = page_write_for(result, history, err) && (history || !settings->store);
    json_decref(history);
    return ok;
}
