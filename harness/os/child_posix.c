#include "os/child.h"

#include <sys/select.h>
#include <unistd.h>

#include "base/units.h"

/* The limit may be in the billions, and tare never has so many open. */
#define MOST_FDS_TO_CLOSE 4096

void os_child_die_with_parent(void)
{
}

void os_child_adopt_orphans(void)
{
}

void os_child_name_itself(const char *name)
{
}

void os_child_close_from(int lowest_fd)
{
    for (int fd = lowest_fd; fd < MOST_FDS_TO_CLOSE; fd++)
        close(fd);
}

bool os_child_watch(struct os_process *process)
{
    return process->exit_fd < FD_SETSIZE;
}

void os_wait(struct os_process *const *processes, size_t count, int64_t deadline_ns)
{
    fd_set ended;
    FD_ZERO(&ended);
    for (size_t i = 0; i < count; i++)
        if (!processes[i]->exited_ns && processes[i]->exit_fd >= 0)
            FD_SET(processes[i]->exit_fd, &ended);
    int64_t left_ns = deadline_ns - os_monotonic_ns();
    if (left_ns < 0 || os_interrupted())
        left_ns = 0;
    struct timespec timeout = {left_ns / NS_PER_SECOND, left_ns % NS_PER_SECOND};
    if (pselect(FD_SETSIZE, &ended, NULL, NULL, &timeout, NULL) > 0)
        for (size_t i = 0; i < count; i++)
            if (processes[i]->exit_fd >= 0 && FD_ISSET(processes[i]->exit_fd, &ended))
                processes[i]->exited_ns = os_monotonic_ns();
}
