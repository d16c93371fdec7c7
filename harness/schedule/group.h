/* The launches that are alive at one time, and the passing of that time. */
#pragma once

#include "estimate/settling.h"
#include "launch/launch.h"
#include "schedule/round.h"

/* A launch at one moment. */
struct look {
    struct mark mark;
    struct thread_times threads;
};

struct member {
    struct launch *launch;
    const struct arm *arm;
    struct launch_record *record;
    struct mark opened, closed; /* around the windows that its record describes */
    struct look last;
    struct mark fresh;             /* from which the next look is made */
    bool has_room;                 /* for its JIT, so its work may rest */
    struct warmup_history history; /* it goes on through the windows, but for a server's */
};

struct swapping {
    int64_t count, last_ns;  /* the second is 0 after a break */
    int64_t delay_ns;        /* the usual time from when a swap is due until it has happened */
    int64_t gap_ns, gaps_ns; /* for which one swap, and all so far, left a core idle */
    size_t threads;
};

struct group {
    struct round_order *order;
    struct member *members;
    struct launch **launches; /* the members' */
    size_t count;
    struct swapping swapping;
    int64_t began_ns; /* the work */
    bool is_timing;
    int continuations;
};

#define FOR_EACH_MEMBER(each, group)                                                               \
    for (struct member * (each) = (group)->members; (each) < (group)->members + (group)->count;    \
         (each)++)

/* Starts the members' launches in this order, on sets of CPUs chosen at random. Close the group
 * even on failure. */
bool group_open(struct group *group, struct round_order *order, struct member *members,
                size_t count, bool is_timed_whole, struct error *err);
void group_close(struct group *group);

/* One step of the schedule, after which the drivers do their work. Fails on an interrupt, or if a
 * JVM has exited. */
bool group_step(struct group *group, const char *phase, int64_t until_ns, struct error *err);
/* The same while waiting for a member, which has hung once the timeout has passed. */
bool group_await(struct group *group, const char *phase, const struct member *member,
                 int64_t since_ns, const char *expected, struct error *err);
bool group_await_exits(struct group *group, const char *phase, struct error *err);
bool group_check_timeout(const struct group *group, const struct member *member, int64_t since_ns,
                         const char *expected, struct error *err);
/* Gives all members a fresh mark, with CPU clocks that are as up to date as the schedule allows. */
void group_mark(struct group *group);
bool group_confirm_seats(struct group *group, struct error *err);

/* How many launches share each set of CPUs. */
size_t group_sharing(const struct group *group);
double group_age_seconds(const struct group *group);

/* For a schedule's step. It ends early once all have exited. */
void group_sleep_until(struct group *group, int64_t deadline_ns);
