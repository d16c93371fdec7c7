#include "base/tarball.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/document.h"
#include "base/memory.h"

static bool add_header(struct archive *archive, const char *top, const json_t *file, int64_t size)
{
    struct archive_entry *entry = archive_entry_new();
    char *name = text_format("%s/%s", top, document_get_text(file, "name"));
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, json_is_true(json_object_get(file, "executable")) ? 0755 : 0644);
    archive_entry_set_mtime(entry, time(NULL), 0);
    archive_entry_set_size(entry, size);
    bool ok = archive_write_header(archive, entry) >= ARCHIVE_WARN;
    archive_entry_free(entry);
    free(name);
    return ok;
}

static bool add_file(struct archive *archive, const char *top, const json_t *file)
{
    const char *text = document_get_text(file, "text"), *path = document_get_text(file, "path");
    if (text)
        return add_header(archive, top, file, (int64_t)strlen(text)) &&
               archive_write_data(archive, text, strlen(text)) >= 0;
    struct stat status;
    FILE *in = fopen(path, "rbe");
    bool ok = in && fstat(fileno(in), &status) == 0;
    if (!ok)
        archive_set_error(archive, 0, "cannot read %s", path);
    ok = ok && add_header(archive, top, file, status.st_size);
    char buffer[BUFSIZ];
    for (size_t got; ok && (got = fread(buffer, 1, sizeof buffer, in)) > 0;)
        ok = archive_write_data(archive, buffer, got) >= 0;
    if (in)
        fclose(in);
    return ok;
}

bool tarball_write(const char *path, const char *top, const json_t *files, struct error *err)
{
    struct archive *archive = archive_write_new();
    archive_write_add_filter_gzip(archive);
    archive_write_set_format_pax_restricted(archive);
    bool opened = archive_write_open_filename(archive, path) == ARCHIVE_OK, ok = opened;
    for (size_t i = 0; ok && i < json_array_size(files); i++)
        ok = add_file(archive, top, json_array_get(files, i));
    ok = ok && archive_write_close(archive) == ARCHIVE_OK;
    if (!ok)
        error_set(err, "cannot write %s: %s", path,
                  archive_errno(archive) > 0 ? strerror(archive_errno(archive))
                                             : archive_error_string(archive));
    archive_write_free(archive);
    if (opened && !ok)
        remove(path);
    return ok;
}
