#include "os/child.h"

#include <dirent.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"

/* From Linux 5.3 and 5.9. Older headers lack the numbers, which all architectures share. */
#define CALL_PIDFD_OPEN 434
#define CALL_CLOSE_RANGE 436

void os_child_die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void os_child_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void os_child_name_itself(const char *name)
{
    prctl(PR_SET_NAME, name);
}

void os_child_close_from(int lowest_fd)
{
    if (syscall(CALL_CLOSE_RANGE, lowest_fd, ~0U, 0) == 0)
        return;
    DIR *folder = opendir("/proc/self/fd");
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        int fd = atoi(entry->d_name);
        if (fd >= lowest_fd && fd != dirfd(folder))
            close(fd);
    }
    if (folder)
        closedir(folder);
}

bool os_child_watch(struct os_process *process)
{
    int pid_fd = (int)syscall(CALL_PIDFD_OPEN, process->root, 0);
    if (pid_fd >= 0) {
        close(process->exit_fd);
        process->exit_fd = pid_fd;
    }
    return true;
}

void os_wait(struct os_process *const *processes, size_t count, int64_t deadline_ns)
{
    struct pollfd *watched = memory_new(count, sizeof *watched);
    for (size_t i = 0; i < count; i++)
        watched[i] = (struct pollfd){.fd = processes[i]->exited_ns ? -1 : processes[i]->exit_fd,
                                     .events = POLLIN};
    int64_t left_ns = deadline_ns - os_monotonic_ns();
    if (left_ns < 0 || os_interrupted())
        left_ns = 0;
    struct timespec timeout = {left_ns / NS_PER_SECOND, left_ns % NS_PER_SECOND};
    if (ppoll(watched, count, &timeout, NULL) > 0)
        for (size_t i = 0; i < count; i++)
            if (watched[i].revents)
                processes[i]->exited_ns = os_monotonic_ns();
    free(watched);
}
