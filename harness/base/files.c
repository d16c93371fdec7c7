#include "base/files.h"

#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "base/document.h"
#include "base/memory.h"

#define TAIL_BYTES 4096
#define MOST_OPEN_FOLDERS 16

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

bool files_replace_json(const char *path, const json_t *document, struct error *err)
{
    char *draft = text_format("%s.part", path);
    FILE *file = fopen(draft, "we");
    bool ok = file && document_print(document, file) && fsync(fileno(file)) == 0;
    if (file && fclose(file) != 0)
        ok = false;
    if (!ok || rename(draft, path) != 0) {
        ok = error_set(err, "cannot write %s: %m", path);
        unlink(draft);
    }
    free(draft);
    return ok;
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

char *files_shipped(const char *name)
{
    char program[PATH_MAX] = "";
    size_t size = sizeof program;
    uv_exepath(program, &size);
    return text_format("%s/share/%s", dirname(program), name);
}
