#include "os/child.h"

#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/units.h"

/* The limit may be in the billions, and tare never has so many open. */
#define MOST_FDS_TO_CLOSE 4096

void os_child_die_with_parent(void)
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

static void cut_wait_short(int signal_number)
{
}

bool os_child_watch(struct os_process *process)
{
    struct sigaction action = {.sa_handler = cut_wait_short, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
    return sigaction(SIGCHLD, &action, NULL) == 0;
}

static bool note_exits(struct os_process *const *processes, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        siginfo_t ended = {0};
        if (processes[i]->exited_ns ||
            waitid(P_PID, (id_t)processes[i]->pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            !ended.si_pid)
            continue;
        processes[i]->exited_ns = os_monotonic_ns();
        any = true;
    }
    return any;
}

/* The signal is held back between the look and the sleep, so that no exit falls between them. */
void os_wait(struct os_process *const *processes, size_t count, int64_t deadline_ns)
{
    sigset_t held, usual;
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &held, &usual);
    for (int64_t left_ns; !note_exits(processes, count) && !os_interrupted() &&
                          (left_ns = deadline_ns - os_monotonic_ns()) > 0;)
        pselect(0, NULL, NULL, NULL,
                &(struct timespec){left_ns / NS_PER_SECOND, left_ns % NS_PER_SECOND}, &usual);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}
