/* One launch of an arm, from its command line to its record. This header is all that schedule/
 * knows of the machine, the clock included, so a simulation replaces it with made-up JVMs. */
#pragma once

#include "model/mark.h"
#include "model/round.h"

struct launch;
struct seats;

enum task {
    TASK_STEADY,  /* the workload, until it is told to stop */
    TASK_TO_EXIT, /* the workload, until it exits by itself */
    TASK_EMPTY,   /* an empty program with the same flags */
};

struct launch_order {
    const struct comparison_plan *plan;
    enum side side;
    const struct arm *arm;
    enum task task;
    bool trades;        /* the arm's profiler starts off, and is switched */
    const char *folder; /* the start of its folder's path */
    const struct seats *seats;
    const struct words *counters; /* those whose turn it is */
    bool keeps_detail;            /* a report draws this one */
};

struct launch_status {
    int64_t started_ns, ready_ns, exited_ns; /* 0 until then */
    const char *readiness;                   /* what it does to be ready: "it did not ..." */
    int jdk_major;
    bool sets_threads_apart; /* its profiler has a CPU of its own */
    bool is_ready_to_time;   /* false while its load prepares for the window */
    bool has_load;           /* its load still runs */
    bool exited_early;       /* with 0, before it was told to */
    bool failed;             /* it is the one that an error is about */
};

/* The clock of a JVM's System.nanoTime. */
int64_t launch_clock_ns(void);
bool launch_interrupted(void);
/* How often tare itself has been stopped and continued. */
int launch_continuations(void);
/* Whether a running JVM's threads can be timed. */
bool launch_shows_threads(void);
/* Sleeps until the deadline, an interrupt, or the exit of one of these or of its load. */
void launch_wait(struct launch *const *launches, size_t count, int64_t deadline_ns);

struct launch *launch_create(const struct launch_order *order);
/* Ends all that still runs. Accepts NULL. */
void launch_destroy(struct launch *launch);
struct launch_status launch_status(const struct launch *launch);

/* Each function below that fails has blamed the launch, unless the fault is the machine's. */

/* Leaves the process waiting just before exec, on this one of its seats' sets of CPUs. */
bool launch_prepare(struct launch *launch, size_t set, struct error *err);
void launch_start(struct launch *launch);
/* Call every few tens of milliseconds. With `must_live`, an exit is a failure. */
bool launch_follow(struct launch *launch, bool must_live, struct error *err);
/* Once it is ready: starts its work, and attaches a profiler that does not start with the JVM. */
bool launch_begin(struct launch *launch, struct error *err);
/* Helps its JIT to catch up: with the spare cores, or if there are none by mostly sleeping. */
void launch_make_room(struct launch *launch, bool is_needed);

struct mark launch_mark(const struct launch *launch);
/* The same, for launch_thread_times to follow at once. It also notes the workers' times. */
struct mark launch_mark_exactly(struct launch *launch);
/* Up to a mark that has just been made. */
struct thread_times launch_thread_times(struct launch *launch, struct mark now);
/* Of the CPUs that it is on. */
struct core_times launch_core_times(const struct launch *launch);

/* Makes it wait for its turn, or lets it go on. A server's load is held, and any other JVM stopped.
 */
void launch_hold(struct launch *launch, bool held);
/* For a launch that trades. Stopping also checks that the profiler ran between the two marks. */
bool launch_start_profiler(struct launch *launch, struct error *err);
bool launch_stop_profiler(struct launch *launch, struct mark opened, struct mark closed,
                          struct launch_record *record, struct error *err);

/* Reads back every thread's binding, and mends it if need be. */
bool launch_confirm_seat(struct launch *launch, struct error *err);
struct rotation {
    int64_t at_ns;  /* when they changed places */
    int64_t gap_ns; /* for which that left a core idle */
    size_t threads; /* that were moved */
};
/* Moves each launch to the next set of CPUs, at the same cost to each. */
struct rotation launch_rotate(struct launch *const *launches, size_t count);

/* Between the warm-up and the windows: what the growth of its native memory is taken from. */
void launch_probe_warm(struct launch *launch);
/* Around the timed windows. */
void launch_open_timing(struct launch *launch);
void launch_close_timing(struct launch *launch);

/* Asks it to exit. */
void launch_stop(struct launch *launch);
/* Reaps it, and fails unless it exited with 0 or as it was asked to. */
bool launch_check_exit(struct launch *launch, struct error *err);
/* For one that ran to its own exit: the marks around the part of its life that counts, and its pace
 * if it printed that. */
bool launch_mark_life(struct launch *launch, struct mark *opened, struct mark *closed,
                      struct warmup_history *history, struct error *err);
/* Once reaped: adds its readings and evidence to the record. Fails if it has no evidence. */
bool launch_record(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err);

/* Blames this launch for what `err` says. Always false. */
bool launch_blame(struct launch *launch, struct error *err);
/* With its command line and last output. */
struct failure launch_failure(const struct launch *launch, const char *reason);
