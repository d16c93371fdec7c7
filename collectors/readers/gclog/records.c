/* Docker's json-file driver, journald, log shippers and their exports put each line in JSON. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "collectors/readers/gclog/lines.h"

#define DEEPEST 6

static const char *const line_keys[] = {"log",      "message", "MESSAGE", "textPayload", "Message",
                                        "@message", "line",    "_raw",    "msg",         NULL};
/* Many pods share a host, so the narrower name comes first. */
static const char *const sender_keys[] = {"pod_name", "pod",  "podName",   "logStreamName",
                                          "hostname", "host", "_HOSTNAME", NULL};
static const char *const container_keys[] = {"container_name", "CONTAINER_NAME", NULL};

/* Looks in the objects inside too. */
static const char *find_key(json_t *object, const char *key, bool is_name, int depth)
{
    json_t *value = json_object_get(object, key);
    if (is_name && json_is_object(value)) /* as in "host": {"name": …} */
        value = json_object_get(value, "name");
    const char *text = json_string_value(value);
    for (void *at = json_object_iter(object); at && !text && depth < DEEPEST;
         at = json_object_iter_next(object, at)) {
        if (json_is_object(json_object_iter_value(at)))
            text = find_key(json_object_iter_value(at), key, is_name, depth + 1);
    }
    return text;
}

static const char *find_any(json_t *object, const char *const *keys)
{
    const char *text = NULL;
    for (size_t i = 0; keys[i] && !text; i++)
        text = find_key(object, keys[i], keys != line_keys, 0);
    return text;
}

static void give_lines(const char *text, struct log_line line, struct line_sink sink)
{
    char *copy = text_copy(text), *rest;
    for (char *part = strtok_r(copy, "\r\n", &rest); part; part = strtok_r(NULL, "\r\n", &rest)) {
        line.text = part;
        line.length = strlen(part);
        sink.take(sink.context, &line);
    }
    free(copy);
}

static bool unwrap(json_t *value, int depth, struct log_line line, struct line_sink sink)
{
    const char *text = json_is_object(value) ? find_any(value, line_keys) : NULL;
    if (text) {
        const char *host = find_any(value, sender_keys), *box = find_any(value, container_keys);
        char sender[SENDER_BYTES];
        if (host || box) {
            snprintf(sender, sizeof sender, "%.160s%s%.80s", host ? host : "",
                     host && box ? "/" : "", box ? box : "");
            line.sender = sender;
        }
        give_lines(text, line, sink);
        return true;
    }
    bool found = false;
    for (size_t i = 0; depth < DEEPEST && i < json_array_size(value); i++) {
        json_t *element = json_array_get(value, i);
        if (!depth && json_is_string(element))
            give_lines(json_string_value(element), line, sink);
        found |= (!depth && json_is_string(element)) || unwrap(element, depth + 1, line, sink);
    }
    for (void *at = json_object_iter(value); at && depth < DEEPEST;
         at = json_object_iter_next(value, at))
        found |= unwrap(json_object_iter_value(at), depth + 1, line, sink);
    return found;
}

bool records_unwrap(const struct log_line *record, struct line_sink sink)
{
    json_t *value = json_loadb(record->text, record->length, JSON_DECODE_ANY, NULL);
    if (json_is_string(value))
        give_lines(json_string_value(value), *record, sink);
    bool found = json_is_string(value) || unwrap(value, 0, *record, sink);
    json_decref(value);
    return found;
}
