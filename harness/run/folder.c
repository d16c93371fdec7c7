#include "run/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"

#define SPARE_BYTES (2 << 20)
/* Its next version, the offloaded copy, and the report. */
#define SPARE_RESULTS 3

/* STEM + SUFFIX if nothing has that name, else STEM-2 + SUFFIX and so on. */
static char *unused_name(const char *stem, const char *suffix)
{
    char *name = text_format("%s%s", stem, suffix);
    for (int number = 2; access(name, F_OK) == 0; number++) {
        free(name);
        name = text_format("%s-%d%s", stem, number, suffix);
    }
    return name;
}

static char *default_path(void)
{
    char stem[64];
    time_t now = time(NULL);
    strftime(stem, sizeof stem, "tare-runs/%Y-%m-%d-%H%M%S", localtime(&now));
    return unused_name(stem, "");
}

static bool claim(struct run_folder *folder, const char *path, struct error *err)
{
    if (!files_make_folder(path, err))
        return false;
    folder->path = realpath(path, NULL);
    if (!folder->path || access(folder->path, W_OK) != 0)
        return error_set(err, "cannot write to \"%s\": %m", path);
    /* The JVM gets this path inside its flags, where these cannot be escaped. */
    if (strchr(folder->path, '"') || strstr(folder->path, "%p") || strstr(folder->path, "%t") ||
        strstr(folder->path, "%%"))
        return error_set(err, "a JVM cannot log to %s, whose name holds \", %%%%, %%p or %%t",
                         folder->path);
    folder->lock_fd = open(folder->path, O_RDONLY | O_CLOEXEC);
    if (flock(folder->lock_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_set(err, "another tare is writing to %s", folder->path);
    return true;
}

bool run_folder_has_result(const struct run_folder *folder)
{
    return access(folder->result_path, F_OK) == 0;
}

bool run_folder_check_room(const struct run_folder *folder, struct error *err)
{
    struct statvfs disk;
    /* A file system that keeps no count, as some over a network, says that it has no blocks. */
    if (statvfs(folder->path, &disk) != 0 || !disk.f_blocks)
        return true;
    double free_bytes = (double)(geteuid() ? disk.f_bavail : disk.f_bfree) * (double)disk.f_frsize;
    return free_bytes >= SPARE_BYTES + SPARE_RESULTS * files_size_bytes(folder->result_path) ||
           error_set(err,
                     "the disk of %s is nearly full, with %s left, and what was measured is "
                     "saved; free some space, or choose another folder with --out",
                     folder->path, units_bytes(free_bytes).text);
}

bool run_folder_keep_result(const struct run_folder *folder, bool also_in_place, struct error *err)
{
    char *stem = text_format("%s/earlier-result", folder->path), *kept = unused_name(stem, ".json");
    bool ok = (also_in_place && link(folder->result_path, kept) == 0) ||
              rename(folder->result_path, kept) == 0 || errno == ENOENT ||
              error_set(err, "cannot rename %s to %s: %m", folder->result_path, kept);
    free(stem);
    free(kept);
    return ok;
}

bool run_folder_claim(struct run_folder *folder, const char *wanted, struct error *err)
{
    *folder = (struct run_folder){.lock_fd = -1};
    char *path = wanted ? text_copy(wanted) : default_path();
    bool ok = claim(folder, path, err);
    free(path);
    if (!ok) {
        struct error cause = *err;
        return error_input(err, "%s; choose another folder with --out", cause.message);
    }
    char *stem = text_format("%s/launches", folder->path);
    folder->launches_path = unused_name(stem, "");
    folder->result_path = text_format("%s/result.json", folder->path);
    free(stem);
    /* Commands, output and recordings lie there unmasked. */
    return mkdir(folder->launches_path, S_IRWXU) == 0 ||
           error_set(err, "cannot create the folder \"%s\": %m", folder->launches_path);
}

bool run_folder_open(struct run_folder *folder, const char *wanted, struct error *err)
{
    return run_folder_claim(folder, wanted, err) && run_folder_keep_result(folder, false, err);
}

void run_folder_release(struct run_folder *folder)
{
    if (folder->launches_path)
        rmdir(folder->launches_path); /* only if nothing was launched */
    if (folder->lock_fd >= 0)
        close(folder->lock_fd);
    free(folder->path);
    free(folder->result_path);
    free(folder->launches_path);
}
