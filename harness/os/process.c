/* Child processes. libuv's spawn has no hook before exec and gives no resource usage.
 *
 * Each child shares a process group with a guardian, which sleeps on a pipe that only tare holds
 * open. However tare ends, the pipe closes and the guardian kills the group. */
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/secrets.h"
#include "base/units.h"
#include "os/child.h"

#define SHARED_FD 3

enum {
    READ_END,
    WRITE_END
};

static void close_once(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool await_byte(int fd)
{
    char byte;
    return read(fd, &byte, 1) == 1;
}

static void send_byte(int fd)
{
    /* A child that is gone is noticed by os_wait. */
    (void)!write(fd, "\n", 1);
}

static _Noreturn void be_guardian(int lifeline_fd)
{
    setpgid(0, 0);
    os_child_name_itself("jvm-guardian");
    dup2(lifeline_fd, STDIN_FILENO);
    os_child_close_from(STDIN_FILENO + 1);
    await_byte(STDIN_FILENO);
    kill(0, SIGKILL);
    _exit(0);
}

/* In the C locale, which cron and containers give, a JVM cannot open a path with other letters. */
static void let_java_read(const struct words *argv)
{
    bool ascii = true;
    for (size_t i = 0; i < argv->count; i++)
        for (const char *at = argv->items[i]; *at; at++)
            ascii &= (unsigned char)*at < 0x80;
    if (ascii)
        return;
    const char *locale = setlocale(LC_CTYPE, "");
    if (!locale || !strcmp(locale, "C") || !strcmp(locale, "POSIX"))
        setenv("LC_ALL", "C.UTF-8", true);
}

static _Noreturn void be_child(const struct words *argv, const struct words *unset, pid_t parent,
                               const int gate[2], int input_fd, int output_fd, int shared_fd)
{
    os_child_die_with_parent();
    close(gate[WRITE_END]);
    if (getppid() != parent || !await_byte(gate[READ_END]))
        _exit(EXIT_NOT_EXECUTED);
    signal(SIGPIPE, SIG_DFL);
    dup2(input_fd, STDIN_FILENO);
    dup2(output_fd, STDOUT_FILENO);
    dup2(output_fd, STDERR_FILENO);
    if (shared_fd >= 0) {
        dup2(shared_fd, SHARED_FD);
        fcntl(SHARED_FD, F_SETFD, 0);
    }
    os_child_close_from(shared_fd >= 0 ? SHARED_FD + 1 : SHARED_FD);
    for (size_t i = 0; i < unset->count; i++)
        unsetenv(unset->items[i]);
    let_java_read(argv);
    execvp(argv->items[0], argv->items);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", argv->items[0], strerror(errno));
    _exit(EXIT_NOT_EXECUTED);
}

bool os_process_create(const struct words *argv, const struct words *unset, int output_fd,
                       int shared_fd, struct os_process *out, struct error *err)
{
    int lifeline[2] = {-1, -1}, gate[2] = {-1, -1}, input[2] = {-1, -1};
    pid_t parent = getpid();
    *out = (struct os_process){.exit_fd = -1};
    secrets_learn(argv);
    bool ok =
        pipe(lifeline) == 0 && pipe(gate) == 0 && pipe(input) == 0 && (out->guardian = fork()) >= 0;
    if (ok && out->guardian == 0)
        be_guardian(lifeline[READ_END]);
    ok = ok && setpgid(out->guardian, out->guardian) == 0 && (out->pid = fork()) >= 0;
    if (ok && out->pid == 0)
        be_child(argv, unset, parent, gate, input[READ_END], output_fd, shared_fd);
    ok = ok && setpgid(out->pid, out->guardian) == 0 && os_child_watch(out);
    if (!ok)
        error_set(err, "cannot start %s: %m", argv->items[0]);

    close_once(&lifeline[READ_END]);
    close_once(&gate[READ_END]);
    close_once(&input[READ_END]);
    out->lifeline_fd = lifeline[WRITE_END];
    out->gate_fd = gate[WRITE_END];
    out->input_fd = input[WRITE_END];
    if (!ok)
        os_process_reap(out);
    return ok;
}

void os_process_start(struct os_process *process)
{
    process->started_ns = os_monotonic_ns();
    send_byte(process->gate_fd);
}

void os_process_send_byte(struct os_process *process)
{
    send_byte(process->input_fd);
}

bool os_process_exists(const struct os_process *process)
{
    return process->guardian != 0;
}

void os_process_terminate(struct os_process *process)
{
    if (os_process_exists(process))
        kill(process->pid, SIGTERM);
}

void os_process_close_input(struct os_process *process)
{
    close_once(&process->input_fd);
}

static int64_t timeval_ns(struct timeval time)
{
    return time.tv_sec * NS_PER_SECOND + time.tv_usec * 1000;
}

void os_process_reap(struct os_process *process)
{
    if (!os_process_exists(process))
        return;
    /* Neither has been waited for, so neither number can be another process's yet. */
    if (process->pid > 0) {
        struct rusage usage = {0};
        kill(process->pid, SIGKILL);
        wait4(process->pid, &process->status, 0, &usage);
        process->usage = (struct os_usage){
            .cpu_ns = timeval_ns(usage.ru_utime) + timeval_ns(usage.ru_stime),
            .peak_rss_bytes = usage.ru_maxrss * TARE_MAXRSS_BYTES,
            .context_switches = usage.ru_nvcsw + usage.ru_nivcsw,
        };
    }
    if (process->guardian > 0) {
        kill(-process->guardian, SIGKILL);
        kill(process->guardian, SIGKILL);
        waitpid(process->guardian, NULL, 0);
    }
    process->guardian = 0;
    close_once(&process->exit_fd);
    close_once(&process->gate_fd);
    close_once(&process->input_fd);
    close_once(&process->lifeline_fd);
}

pid_t os_fork_worker(void)
{
    fflush(NULL);
    pid_t parent = getpid(), worker = fork();
    if (worker == 0)
        os_child_die_with_parent();
    if (worker == 0 && getppid() != parent)
        _exit(EXIT_NOT_EXECUTED);
    return worker;
}

bool os_await_worker(pid_t worker, int64_t most_ns)
{
    if (os_interrupted())
        kill(worker, SIGTERM);
    if (waitpid(worker, NULL, WNOHANG) != 0)
        return true;
    nanosleep(&(struct timespec){most_ns / NS_PER_SECOND, most_ns % NS_PER_SECOND}, NULL);
    return false;
}
