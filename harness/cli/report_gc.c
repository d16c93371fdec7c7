#include "cli/report_gc.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "collectors/readers/profile/snapshot.h"
#include "reports/page/gc_page.h"
#include "run/summaries.h"

#define RESULT_START_BYTES 64

/* A pipe cannot be read twice. */
static bool is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

/* The result of tare cause quotes lines of a log, so it must be told from one first. */
static bool is_result(const char *path, const unsigned char *head, size_t size)
{
    size = size < RESULT_START_BYTES ? size : RESULT_START_BYTES;
    if (memmem(head, size, "\"format\"", strlen("\"format\"")))
        return true;
    json_t *result = memchr(head, '{', size) ? result_load(path, &(struct error){0}) : NULL;
    json_decref(result);
    return result != NULL;
}

bool report_gc_recognises(const char *path)
{
    if (is_stream(path))
        return strcmp(path, "-") == 0;
    struct error ignored;
    struct input *input = input_open(path, &ignored);
    bool found;
    const unsigned char *head;
    size_t size;
    bool recognised = input && input_next(input, &found, &ignored) &&
                      input_peek(input, &head, &size, &ignored) && !is_result(path, head, size) &&
                      (!input_name_ends_in(path, ".json") || gclog_recognises(head, size));
    input_close(input);
    return recognised;
}

/* The length of "gc.log" in gc.log.3, gc.log.0.current, gc.log.2.gz or gc.log-20260501.gz. */
static size_t stem_length(const char *path)
{
    size_t length = strlen(path);
    if (input_name_ends_in(path, ".gz .xz .zst .zstd .bz2 .lz4 .current"))
        length = (size_t)(strrchr(path, '.') - path);
    size_t start = length;
    while (start && path[start - 1] >= '0' && path[start - 1] <= '9')
        start--;
    bool is_rotated = start > 1 && start < length &&
                      (path[start - 1] == '.' || (path[start - 1] == '-' && length - start >= 8));
    return is_rotated ? start - 1 : length;
}

static void add_methods(json_t *recording, const char *path)
{
    static const struct {
        const char *key, *type;
    } tables[] = {{"allocating", "heap_alloc"}, {"retaining", "heap"}};
    struct error err;
    json_t *request = json_pack("{s{s{} s{}}}", "rules", tables[0].type, tables[1].type);
    json_t *taken = is_stream(path) ? NULL : snapshot_take(path, request, &err), *snapshot;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (!taken)
            json_object_set_new(
                recording, tables[i].key,
                json_pack("{so}", "unavailable",
                          document_text(is_stream(path) ? "it came through a pipe" : err.message)));
        size_t index;
        json_array_foreach (json_object_get(taken, "snapshots"), index, snapshot) {
            if (document_text_is(snapshot, "type", tables[i].type))
                json_object_set(recording, tables[i].key, snapshot);
        }
    }
    json_decref(taken);
    json_decref(request);
}

static void add_subject(json_t *subjects, json_t *summary, const char *title)
{
    const char *name = document_get_text(summary, "name");
    json_object_set_new(summary, "title",
                        name ? document_take_text(text_format("%s in %s", name, title))
                             : document_text(title));
    json_array_append(subjects, summary);
}

static bool add_set(json_t *subjects, const struct words *paths, struct error *damage,
                    struct error *err)
{
    struct summaries read;
    bool ok = summaries_read(paths, true, &read, err) &&
              (!read.logs || read.recordings || gclog_summary_check(read.logs, err) ||
               error_context(err, "%s", paths->items[0]));
    const char *first = paths->items[0];
    char *title =
        paths->count == 1 ? text_copy(first) : text_format("%.*s*", (int)stem_length(first), first);
    if (ok && read.recordings) {
        add_methods(read.recordings, first);
        add_subject(subjects, read.recordings, title);
    }
    json_t *jvms = json_object_get(read.logs, "jvms");
    for (size_t i = 0; ok && read.logs && i < (jvms ? json_array_size(jvms) : 1); i++)
        add_subject(subjects, jvms ? json_array_get(jvms, i) : read.logs, title);
    if (read.damage.message[0])
        *damage = read.damage;
    free(title);
    summaries_release(&read);
    return ok;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool report_gc_write(const struct words *paths, const char *page, struct error *err)
{
    json_t *subjects = json_array();
    struct error damage = {0};
    bool ok = true, *taken = memory_new(paths->count, sizeof *taken);
    for (size_t i = 0; ok && i < paths->count; i++) {
        const char *path = paths->items[i];
        if (is_same_file(path, page))
            ok = error_input(err, "the page would replace %s; give -o another name", path);
        else if (paths->count > 1 && !is_stream(path) && access(path, R_OK) == 0 &&
                 !report_gc_recognises(path))
            ok = error_input(err, "%s is no GC log or recording; give a run a page of its own",
                             path);
        struct words set = {0};
        for (size_t j = i, length = stem_length(path); j < paths->count; j++) {
            if (taken[j] || stem_length(paths->items[j]) != length ||
                strncmp(path, paths->items[j], length) != 0)
                continue;
            taken[j] = true;
            words_add(&set, paths->items[j]);
        }
        ok = ok && (!set.count || add_set(subjects, &set, &damage, err));
        words_release(&set);
    }
    ok = ok && gc_page_write(page, subjects, err);
    if (ok && damage.message[0]) {
        *err = damage;
        ok = error_context(err, "%s shows only what could be read", page);
    }
    free(taken);
    json_decref(subjects);
    return ok;
}
