#include "os/tree.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/os.h"

static FILE *open_children(pid_t parent, pid_t thread)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, thread);
    return fopen(path, "re");
}

/* The kernel lists a child under the thread that forked it. */
static size_t add_listed_children(pid_t parent, pid_t **pids, size_t count)
{
    pid_t *threads;
    size_t thread_count = os_list_threads(parent, &threads);
    for (size_t i = 0; i < thread_count; i++) {
        FILE *file = open_children(parent, threads[i]);
        if (!file)
            continue;
        for (pid_t child; fscanf(file, "%d", &child) == 1;) {
            *pids = memory_grow(*pids, count, sizeof **pids);
            (*pids)[count++] = child;
        }
        fclose(file);
    }
    free(threads);
    return count;
}

/* 0 if it is gone. */
static pid_t parent_of(pid_t pid)
{
    char path[32], stat[128];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    stat[fread(stat, 1, sizeof stat - 1, file)] = '\0';
    fclose(file);
    const char *fields = strrchr(stat, ')');
    pid_t parent;
    return fields && sscanf(fields, ") %*c %d", &parent) == 1 ? parent : 0;
}

static size_t add_children_among_all(pid_t parent, pid_t **pids, size_t count)
{
    DIR *folder = opendir("/proc");
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t pid = atoi(entry->d_name);
        if (!pid || parent_of(pid) != parent)
            continue;
        *pids = memory_grow(*pids, count, sizeof **pids);
        (*pids)[count++] = pid;
    }
    if (folder)
        closedir(folder);
    return count;
}

static size_t add_children(pid_t parent, pid_t **pids, size_t count)
{
    /* Only a kernel with CONFIG_PROC_CHILDREN has the lists. */
    static bool has_lists;
    FILE *own = has_lists ? NULL : open_children(getpid(), getpid());
    if (own) {
        has_lists = true;
        fclose(own);
    }
    return (has_lists ? add_listed_children : add_children_among_all)(parent, pids, count);
}

size_t os_children(pid_t parent, pid_t **pids)
{
    *pids = NULL;
    return add_children(parent, pids, 0);
}

size_t os_descendants(pid_t root, pid_t **pids)
{
    size_t count = os_children(root, pids);
    for (size_t i = 0; i < count; i++)
        count = add_children((*pids)[i], pids, count);
    return count;
}
