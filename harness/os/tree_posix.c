#include "os/tree.h"

size_t os_children(pid_t parent, pid_t **pids)
{
    *pids = NULL;
    return 0;
}

size_t os_descendants(pid_t root, pid_t **pids)
{
    return os_children(root, pids);
}
