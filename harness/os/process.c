/* Child processes. posix_spawn has no hook before exec, so these are forked.
 *
 * Each is started by a guardian of its own, which sleeps on a pipe that only tare holds open. When
 * tare asks, or ends in any way, the guardian ends the whole tree and reports what it used. Until
 * then it waits for nobody, so the child's number cannot become another process's. */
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
#include "os/tree.h"

#define SHARED_FD 3

enum {
    READ_END,
    WRITE_END
};

/* All that passes between tare, a guardian and its child. */
struct pipes {
    int lifeline[2], report[2];
    int alive[2]; /* the guardian closes it when the child ends */
    int gate[2], input[2];
};

struct child {
    const struct words *argv, *variables;
    int output_fd, shared_fd;
};

struct ending {
    int status;
    struct os_usage usage;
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

static _Noreturn void be_child(const struct child *child, const struct pipes *pipes, pid_t guardian)
{
    os_child_die_with_parent();
    os_child_adopt_orphans();
    close(pipes->gate[WRITE_END]);
    close(pipes->lifeline[WRITE_END]);
    close(pipes->report[WRITE_END]);
    if (getppid() != guardian || !await_byte(pipes->gate[READ_END]))
        _exit(EXIT_NOT_EXECUTED);
    signal(SIGPIPE, SIG_DFL);
    dup2(pipes->input[READ_END], STDIN_FILENO);
    dup2(child->output_fd, STDOUT_FILENO);
    dup2(child->output_fd, STDERR_FILENO);
    if (child->shared_fd >= 0) {
        dup2(child->shared_fd, SHARED_FD);
        fcntl(SHARED_FD, F_SETFD, 0);
    }
    os_child_close_from(child->shared_fd >= 0 ? SHARED_FD + 1 : SHARED_FD);
    for (size_t i = 0; i < child->variables->count; i++) {
        char *variable = child->variables->items[i];
        (void)(strchr(variable, '=') ? putenv(variable) : unsetenv(variable));
    }
    let_java_read(child->argv);
    execvp(child->argv->items[0], child->argv->items);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", child->argv->items[0], strerror(errno));
    _exit(EXIT_NOT_EXECUTED);
}

static int64_t timeval_ns(struct timeval time)
{
    return time.tv_sec * NS_PER_SECOND + time.tv_usec * 1000;
}

/* Gives its status, and adds what it used, with all that it had waited for. */
static int await_end(pid_t pid, struct os_usage *total)
{
    struct rusage usage = {0};
    int status = 0;
    wait4(pid, &status, 0, &usage);
    total->cpu_ns += timeval_ns(usage.ru_utime) + timeval_ns(usage.ru_stime);
    total->context_switches += usage.ru_nvcsw + usage.ru_nivcsw;
    if (usage.ru_maxrss * TARE_MAXRSS_BYTES > total->peak_rss_bytes)
        total->peak_rss_bytes = usage.ru_maxrss * TARE_MAXRSS_BYTES;
    return status;
}

/* One generation at a time: as each dies, the guardian adopts the next, whatever its session. */
static struct ending end_tree(pid_t root)
{
    struct ending ending = {0};
    kill(-root, SIGKILL);
    kill(root, SIGKILL);
    ending.status = await_end(root, &ending.usage);
    for (size_t killed = 1; killed;) {
        pid_t *orphans;
        size_t count = os_children(getpid(), &orphans);
        killed = 0;
        for (size_t i = 0; i < count; i++)
            if (kill(orphans[i], SIGKILL) == 0)
                orphans[killed++] = orphans[i];
        for (size_t i = 0; i < killed; i++)
            await_end(orphans[i], &ending.usage);
        free(orphans);
    }
    return ending;
}

/* A guardian keeps three files, under the numbers of the standard streams. */
enum {
    LIFELINE_FD,
    REPORT_FD,
    ALIVE_FD
};

static void tell_of_exit(int signal_number)
{
    close(ALIVE_FD);
}

static _Noreturn void be_guardian(const struct child *child, const struct pipes *pipes)
{
    pid_t guardian = getpid();
    setpgid(0, 0);
    os_child_adopt_orphans();
    signal(SIGCHLD, SIG_DFL);
    pid_t root = fork();
    if (root == 0)
        be_child(child, pipes, guardian);
    if (root < 0)
        _exit(EXIT_NOT_EXECUTED);
    setpgid(root, root);
    os_child_name_itself("jvm-guardian");
    dup2(pipes->lifeline[READ_END], LIFELINE_FD);
    dup2(pipes->report[WRITE_END], REPORT_FD);
    dup2(pipes->alive[WRITE_END], ALIVE_FD);
    os_child_close_from(ALIVE_FD + 1);
    struct sigaction on_exit = {.sa_handler = tell_of_exit,
                                .sa_flags = SA_RESTART | SA_NOCLDSTOP | (int)SA_RESETHAND};
    sigaction(SIGCHLD, &on_exit, NULL);
    if (write(REPORT_FD, &root, sizeof root) > 0)
        await_byte(LIFELINE_FD);
    struct ending ending = end_tree(root);
    _exit(write(REPORT_FD, &ending, sizeof ending) < 0);
}

bool os_process_create(const struct words *argv, const struct words *variables, int output_fd,
                       int shared_fd, struct os_process *out, struct error *err)
{
    struct pipes pipes = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}};
    *out = (struct os_process){0};
    secrets_learn(argv);
    bool ok = pipe(pipes.lifeline) == 0 && pipe(pipes.report) == 0 && pipe(pipes.alive) == 0 &&
              pipe(pipes.gate) == 0 && pipe(pipes.input) == 0 && (out->guardian = fork()) >= 0;
    if (ok && out->guardian == 0)
        be_guardian(&(struct child){argv, variables, output_fd, shared_fd}, &pipes);

    close_once(&pipes.lifeline[READ_END]);
    close_once(&pipes.report[WRITE_END]);
    close_once(&pipes.alive[WRITE_END]);
    close_once(&pipes.gate[READ_END]);
    close_once(&pipes.input[READ_END]);
    out->lifeline_fd = pipes.lifeline[WRITE_END];
    out->report_fd = pipes.report[READ_END];
    out->exit_fd = pipes.alive[READ_END];
    out->gate_fd = pipes.gate[WRITE_END];
    out->input_fd = pipes.input[WRITE_END];
    if (ok && read(out->report_fd, &out->root, sizeof out->root) > 0 && os_child_watch(out)) {
        out->pid = out->root;
        return true;
    }
    error_set(err, "cannot start %s: %m", argv->items[0]);
    os_process_reap(out);
    return false;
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

bool os_process_is_there(const struct os_process *process)
{
    pid_t *pids = NULL;
    bool found = os_process_exists(process) && process->pid == process->root;
    size_t count =
        os_process_exists(process) && !found ? os_descendants(process->guardian, &pids) : 0;
    for (size_t i = 0; i < count; i++)
        found |= pids[i] == process->pid;
    free(pids);
    return found;
}

void os_process_terminate(struct os_process *process)
{
    if (os_process_is_there(process))
        kill(process->pid, SIGTERM);
}

void os_process_close_input(struct os_process *process)
{
    close_once(&process->input_fd);
}

void os_process_reap(struct os_process *process)
{
    if (!os_process_exists(process))
        return;
    if (process->guardian > 0) {
        /* A guardian that was killed reports nothing, and took its child with it. */
        struct ending ending = {.status = SIGKILL};
        send_byte(process->lifeline_fd);
        (void)!read(process->report_fd, &ending, sizeof ending);
        waitpid(process->guardian, NULL, 0);
        process->status = ending.status;
        process->usage = ending.usage;
    }
    process->guardian = 0;
    close_once(&process->exit_fd);
    close_once(&process->gate_fd);
    close_once(&process->input_fd);
    close_once(&process->lifeline_fd);
    close_once(&process->report_fd);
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
