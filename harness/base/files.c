#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"

#define TAIL_BYTES 4096
#define MOST_OPEN_FOLDERS 16
#define MOST_OUTPUT_BYTES (1 << 30)

bool files_make_folder(const char *path, struct error *err)
{
    if (mkdir(path, 0777) != 0 && errno == ENOENT && *path) {
        char *copy = text_copy(path);
        const char *parent = dirname(copy);
        bool made = strcmp(parent, path) == 0 || files_make_folder(parent, err);
        free(copy);
        if (!made)
            return false;
    }
    struct stat status;
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return error_set(err, "cannot create the folder \"%s\": %m", path);
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return error_set(err, "\"%s\" exists and is not a folder", path);
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

void files_remove_folder(const char *path)
{
    nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *files_temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/tmp";
}

int files_create_unnamed(const char *folder, struct error *err)
{
    char *path = text_format("%s/tare-XXXXXX", folder);
    int fd = mkstemp(path);
    if (fd < 0)
        error_set(err, "cannot create a file in %s: %m", folder);
    else
        unlink(path);
    free(path);
    return fd;
}

bool files_replace(const char *path, bool (*print)(const void *context, FILE *out),
                   const void *context, struct error *err)
{
    char *draft = text_format("%s.part", path);
    FILE *file = fopen(draft, "we");
    bool ok = file && print(context, file) && fflush(file) == 0 && !ferror(file) &&
              fsync(fileno(file)) == 0;
    if (file && fclose(file) != 0)
        ok = false;
    if (!ok || rename(draft, path) != 0) {
        ok = error_set(err, "cannot write %s: %m%s", path,
                       errno == ENOSPC || errno == EDQUOT ? "; free some space" : "");
        unlink(draft);
    }
    free(draft);
    return ok;
}

static bool print_json(const void *document, FILE *out)
{
    return document_print(document, out);
}

bool files_replace_json(const char *path, const json_t *document, struct error *err)
{
    return files_replace(path, print_json, document, err);
}

double files_size_bytes(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size : 0;
}

bool files_check_output(const char *path, struct error *err)
{
    if (files_size_bytes(path) <= MOST_OUTPUT_BYTES)
        return true;
    return error_set(err,
                     "it printed more than %s, so it was ended; have it print less, or to a "
                     "file of its own",
                     units_bytes(MOST_OUTPUT_BYTES).text);
}

char *files_tail(int fd, int lines)
{
    char text[TAIL_BYTES + 1];
    off_t size = lseek(fd, 0, SEEK_END);
    ssize_t length = pread(fd, text, TAIL_BYTES, size > TAIL_BYTES ? size - TAIL_BYTES : 0);
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r'))
        length--;
    ssize_t start = length > 0 ? length : 0;
    text[start] = '\0';
    for (; start > 0 && (text[start - 1] != '\n' || --lines > 0); start--)
        if ((unsigned char)text[start - 1] < ' ' && text[start - 1] != '\n')
            text[start - 1] = ' ';
    return text_copy(text + start);
}

char *files_tail_of(const char *path, int lines)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    char *tail = files_tail(fd, lines);
    close(fd);
    return tail;
}

char *files_shipped(const char *name)
{
    char *program = files_own_program();
    char *path = text_format("%s/share/%s", dirname(program), name);
    free(program);
    return path;
}
