#include "os/tree.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "os/os.h"

/* The kernel lists a child under the thread that forked it. */
static size_t add_children(pid_t parent, pid_t **pids, size_t count)
{
    pid_t *threads;
    size_t thread_count = os_list_threads(parent, &threads);
    for (size_t i = 0; i < thread_count; i++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, threads[i]);
        FILE *file = fopen(path, "re");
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
