#include "collectors/live/flame.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/document.h"
#include "base/memory.h"
#include "collectors/readers/profile/snapshot.h"

#define DEEPEST 80
#define SMALLEST_SHARE 0.005
/* Folding a larger one would take tare's memory, and so the next JVM's peak, too high. */
#define LARGEST_RECORDING_BYTES (4 << 20)

/* A node's value is under the empty name, and its callees are under theirs. */
static void add_stack(json_t *node, const json_t *frames, double value)
{
    size_t count = json_array_size(frames);
    for (size_t depth = 0; depth < count && depth < DEEPEST; depth++) {
        const char *name = json_string_value(json_array_get(frames, count - 1 - depth));
        name = name && *name ? name : "(unknown)";
        if (!json_object_get(node, name))
            json_object_set_new(node, name, json_pack("{sf}", "", 0.0));
        node = json_object_get(node, name);
        json_real_set(json_object_get(node, ""), document_get_number(node, "") + value);
    }
}

static void list_nodes(json_t *node, int depth, double least, json_t *lines)
{
    const char *name;
    json_t *callee;
    json_object_foreach (node, name, callee) {
        if (!(document_get_number(callee, "") >= least))
            continue;
        json_array_append_new(
            lines, document_take_text(
                       text_format("%d %.0f %s", depth, document_get_number(callee, ""), name)));
        list_nodes(callee, depth + 1, least, lines);
    }
}

json_t *flame_of(const struct subject *subject)
{
    const struct profiler *profiler = &subject->arm->profiler;
    const char *recording = subject->recording;
    struct stat status;
    if (!recording || stat(recording, &status) != 0 || status.st_size > LARGEST_RECORDING_BYTES)
        return NULL;
    struct error ignored;
    json_t *request =
        json_pack("{ss}", "type", profiler->profile_count ? profiler->profiles[0].type : "cpu");
    json_t *snapshot = snapshot_take(recording, request, &ignored), *root = json_object(),
           *lines = json_array(), *row;
    size_t index;
    json_array_foreach (json_object_get(snapshot, "rows"), index, row)
        add_stack(root, json_object_get(row, "frames"), document_get_number(row, "value"));
    list_nodes(root, 0, SMALLEST_SHARE * document_get_number(snapshot, "total"), lines);
    json_t *flame = json_array_size(lines)
                        ? json_pack("{sO sO sO sO}", "type", json_object_get(snapshot, "type"),
                                    "unit", json_object_get(snapshot, "unit"), "total",
                                    json_object_get(snapshot, "total"), "nodes", lines)
                        : NULL;
    json_t *owned[] = {request, snapshot, root, lines};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        json_decref(owned[i]);
    return flame;
}
