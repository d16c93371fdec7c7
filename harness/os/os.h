/* What tare needs from the operating system: clocks, child processes and their threads. CMake
 * compiles either the files that end in _linux.c or those that end in _posix.c. */
#pragma once

#include <stdint.h>
#include <sys/types.h>
#include <time.h>

#include "base/error.h"
#include "base/words.h"

/* What a child exits with if its program could not be run, as in a shell. */
#define EXIT_NOT_EXECUTED 127

/* Whether another process's threads can be listed and pinned while it runs. */
extern const bool os_sees_threads;
/* Whether they can be timed too. Sandboxes and some kernels have no schedstat, or only zeros. */
bool os_times_threads(void);

/* -1 on failure. */
int64_t os_clock_ns(clockid_t clock);
/* The same clock as a JVM's System.nanoTime. */
int64_t os_monotonic_ns(void);
int64_t os_epoch_ns(void);

/* From here on, Ctrl-C, a hang-up and a request to terminate only set a flag and cut waits short.
 */
void os_watch_interrupts(void);
bool os_interrupted(void);
/* How often this process has been continued after a stop, such as Ctrl-Z. */
int os_continuations(void);

/* Or the next file that is opened would get what is printed. Writing to them still fails. */
void os_fill_closed_streams(void);
/* The machine's, or the limit of this process's cgroups if that is less. */
double os_usable_memory_bytes(void);
/* Gives what was freed back to the system. */
void os_return_free_memory(void);

/* Asks to run as soon as this thread wakes, which needs no privilege. Children do not inherit it.
 */
void os_prefer_prompt_wakeups(void);

struct os_usage {
    int64_t cpu_ns;
    int64_t peak_rss_bytes; /* not positive if unknown */
    int64_t context_switches;
};
struct os_usage os_own_usage(void);

/* An unnamed file in memory, closed on exec. */
int os_memory_file(struct error *err);
/* The path by which a child opens the file that it was given as `shared_fd`. */
extern const char *const os_shared_file_path;

/* For a child, a path to what is open as `fd`: without odd characters, if the system has such a
 * one. The caller frees it. */
char *os_plain_path(int fd, const char *path);

/* Since boot, in steps of 10 ms. The second is what a hypervisor took. False if unknown. */
bool os_cpu_times(unsigned cpu, int64_t *idle_ns, int64_t *stolen_ns);

struct os_process {
    pid_t root; /* the child itself, whose exit, status and tree are meant below */
    pid_t pid;  /* the same, unless its owner has turned to a descendant */
    int64_t started_ns;
    int64_t exited_ns;     /* 0 until os_wait sees it end */
    int status;            /* as from wait, once reaped */
    struct os_usage usage; /* of its whole tree, once reaped */
    pid_t guardian;
    int exit_fd, gate_fd, input_fd, lifeline_fd, report_fd;
};

/* Forks a child that waits just before exec, so that it can be pinned and counted from its first
 * instruction. Neither it nor its descendants outlive this process. `shared_fd` may be -1. Each
 * of `variables` is NAME=VALUE to set, or NAME to leave out. Call from the main thread. */
bool os_process_create(const struct words *argv, const struct words *variables, int output_fd,
                       int shared_fd, struct os_process *out, struct error *err);
void os_process_start(struct os_process *process);
void os_process_send_byte(struct os_process *process);
/* Asks it to exit, as Ctrl-C would a JVM: its shutdown hooks run. */
void os_process_terminate(struct os_process *process);
/* Whether `pid` is still in its tree, and so is not the number of a stranger. */
bool os_process_is_there(const struct os_process *process);
/* From its creation until it is reaped. */
bool os_process_exists(const struct os_process *process);
void os_process_close_input(struct os_process *process);
/* Sleeps until the deadline, an interrupt, or the end of one of those still running. */
void os_wait(struct os_process *const *processes, size_t count, int64_t deadline_ns);
/* Ends it if need be, with its descendants. Harmless on a zeroed or reaped process. */
void os_process_reap(struct os_process *process);
/* Of all its threads, ended ones too; -1 if unknown. Exact only just after a context switch. */
int64_t os_process_cpu_ns(pid_t pid);

/* So far; -1 if unknown. */
int64_t os_process_peak_rss_bytes(pid_t pid);
/* Of the children that it has waited for, in steps of 10 ms; 0 if unknown. */
int64_t os_process_children_cpu_ns(pid_t pid);

/* Forks a copy of tare that does not outlive it. Gives 0 in the copy, and -1 on failure. */
pid_t os_fork_worker(void);
/* Whether it has ended, after up to that long. An interrupt is passed on to it. */
bool os_await_worker(pid_t worker, int64_t most_ns);

/* Gives a new array, which the caller frees; it is empty if the process is gone. */
size_t os_list_threads(pid_t pid, pid_t **threads);
/* Much cheaper than the list. */
size_t os_thread_count(pid_t pid);
#define OS_THREAD_NAME_SIZE 16
bool os_thread_name(pid_t pid, pid_t thread, char name[OS_THREAD_NAME_SIZE]);
/* Both give -1 if unknown, as for a thread that has ended. */
int64_t os_thread_cpu_ns(pid_t pid, pid_t thread);
int64_t os_thread_context_switches(pid_t pid, pid_t thread);
/* How often it has gone to sleep; -1 if it sleeps now, or that is not known. */
int64_t os_thread_sleeps(pid_t pid, pid_t thread);
/* Its time on a CPU, and on a run queue waiting for one. False if unknown. */
bool os_thread_times(pid_t pid, pid_t thread, int64_t *run_ns, int64_t *wait_ns);
/* The path of a plain file that it has open to write and that starts with none of `own`, or NULL.
 * The caller frees it. */
char *os_process_writes_elsewhere(pid_t pid, const struct words *own);
