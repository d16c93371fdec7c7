#include "measure/shelf.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "measure/ledger.h"

struct shelf {
    int fd;
    off_t size;
};

struct saving {
    const struct shelf *shelf;
    const json_t *result;
};

struct shelf *shelf_create(const char *folder, struct error *err)
{
    int fd = files_create_unnamed(folder, err);
    if (fd < 0)
        return NULL;
    struct shelf *shelf = memory_new(1, sizeof *shelf);
    shelf->fd = fd;
    return shelf;
}

void shelf_destroy(struct shelf *shelf)
{
    if (shelf)
        close(shelf->fd);
    free(shelf);
}

void shelf_put_away(struct shelf *shelf, json_t *result, size_t index)
{
    char *text = json_dumps(ledger_find(result, LEDGER_COMPARISONS, index), DOCUMENT_STYLE);
    ssize_t length = text ? (ssize_t)strlen(text) : 0;
    if (text && pwrite(shelf->fd, text, (size_t)length, shelf->size) == length) {
        json_t *ticket = json_pack("{sI sI}", "shelf_offset", (json_int_t)shelf->size,
                                   "shelf_bytes", (json_int_t)length);
        ledger_put(result, LEDGER_COMPARISONS, index, ticket);
        json_decref(ticket);
        shelf->size += length;
    }
    free(text);
}

static bool is_ticket(const json_t *entry)
{
    return json_object_get(entry, "shelf_offset") != NULL;
}

/* NULL on failure. */
static char *redeem(const struct shelf *shelf, const json_t *ticket)
{
    ssize_t length = json_integer_value(json_object_get(ticket, "shelf_bytes"));
    char *text = memory_new((size_t)length + 1, 1);
    if (pread(shelf->fd, text, (size_t)length,
              json_integer_value(json_object_get(ticket, "shelf_offset"))) == length)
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
            is_ticket(entry) ? redeem(saving->shelf, entry) : json_dumps(entry, DOCUMENT_STYLE);
        ok = text && fprintf(out, "%s\n%s", i ? "," : "", text) > 0;
        free(text);
    }
    return ok && fputs("]}\n", out) != EOF;
}

bool shelf_save(const struct shelf *shelf, const json_t *result, const char *path,
                struct error *err)
{
    return files_replace(path, print_result, &(struct saving){shelf, result}, err);
}

bool shelf_bring_back(const struct shelf *shelf, json_t *result, struct error *err)
{
    json_t *entries = json_object_get(result, "comparisons");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!is_ticket(json_array_get(entries, i)))
            continue;
        char *text = redeem(shelf, json_array_get(entries, i));
        bool ok = text && json_array_set_new(entries, i, json_loads(text, 0, NULL)) == 0;
        free(text);
        if (!ok)
            return error_set(err, "cannot read back what was measured: %m; result.json holds it");
    }
    return true;
}
