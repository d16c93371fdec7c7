#include "run/offload.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "run/entries.h"

struct offload {
    int fd;
    off_t size;
};

struct saving {
    const struct offload *offload;
    const json_t *result;
};

struct offload *offload_create(const char *folder, struct error *err)
{
    int fd = files_create_unnamed(folder, err);
    if (fd < 0)
        return NULL;
    struct offload *offload = memory_new(1, sizeof *offload);
    offload->fd = fd;
    return offload;
}

void offload_destroy(struct offload *offload)
{
    if (offload)
        close(offload->fd);
    free(offload);
}

void offload_put_away(struct offload *offload, json_t *result, size_t index)
{
    char *text = json_dumps(entries_find(result, ENTRIES_COMPARISONS, index), DOCUMENT_STYLE);
    ssize_t length = text ? (ssize_t)strlen(text) : 0;
    if (text && pwrite(offload->fd, text, (size_t)length, offload->size) == length) {
        json_t *ticket = json_pack("{sI sI}", "offload_offset", (json_int_t)offload->size,
                                   "offload_bytes", (json_int_t)length);
        entries_put(result, ENTRIES_COMPARISONS, index, ticket);
        json_decref(ticket);
        offload->size += length;
    }
    free(text);
}

static bool is_ticket(const json_t *entry)
{
    return json_object_get(entry, "offload_offset") != NULL;
}

/* NULL on failure. */
static char *redeem(const struct offload *offload, const json_t *ticket)
{
    ssize_t length = json_integer_value(json_object_get(ticket, "offload_bytes"));
    char *text = memory_new((size_t)length + 1, 1);
    if (pread(offload->fd, text, (size_t)length,
              json_integer_value(json_object_get(ticket, "offload_offset"))) == length)
        return text;
    free(text);
    return NULL;
}

static bool print_result(const void *context, FILE *out)
{
    const struct saving *saving = context;
    const json_t *entries = json_object_get(saving->result, "comparisons");
    json_t *rest = json_copy((json_t *)saving->result);
    json_object_del(rest, "comparisons");
    fputc('{', out);
    bool ok = json_dumpf(rest, out, DOCUMENT_STYLE | JSON_EMBED) == 0;
    json_decref(rest);
    fputs(", \"comparisons\": [", out);
    for (size_t i = 0; ok && i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        char *text =
            is_ticket(entry) ? redeem(saving->offload, entry) : json_dumps(entry, DOCUMENT_STYLE);
        ok = text && fprintf(out, "%s\n%s", i ? "," : "", text) > 0;
        free(text);
    }
    return ok && fputs("]}\n", out) != EOF;
}

bool offload_save(const struct offload *offload, const json_t *result, const char *path,
                  struct error *err)
{
    return files_replace(path, print_result, &(struct saving){offload, result}, err);
}

bool offload_bring_back(const struct offload *offload, json_t *result, struct error *err)
{
    json_t *entries = json_object_get(result, "comparisons");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!is_ticket(json_array_get(entries, i)))
            continue;
        char *text = redeem(offload, json_array_get(entries, i));
        bool ok = text && json_array_set_new(entries, i, json_loads(text, 0, NULL)) == 0;
        free(text);
        if (!ok)
            return error_set(err, "cannot read back what was measured: %m; result.json holds it");
    }
    return true;
}
