/* What was measured. A round is one launch of each arm, and a launch has a sample for each of its
 * windows. Rounds are independent of each other; the windows of one launch are not. */
#pragma once

#include "model/codec.h"
#include "model/plan.h"

enum treatment {
    TREATMENT_STEADY, /* as its arm describes it */
    TREATMENT_PILOT,  /* the same, but only to choose the warm-up and the window */
    TREATMENT_RUINED, /* the same, but other work took the cores, so it was taken again */
    TREATMENT_BARE,   /* no profiler has been loaded yet */
    TREATMENT_OFF,    /* it is loaded and stopped */
    TREATMENT_ON,     /* it runs, for this window */
};

/* One window of one launch. The same window has the same place in each launch of a group. */
struct sample {
    double seconds, operations, cpu_seconds;
    enum treatment treatment;
    double age_seconds; /* of its work, as the window closed */
    /* Shares of the window, and NaN where the system does not show threads. The first is the time
     * that its work and profiler kept the cores busy, and the second that of its JIT. */
    double busy_share, jit_share;
    double asleep_share; /* its workers slept, and not for the GC */
    double paused_share; /* what was taken off that sleep for the GC, which may be too much */
    double beside_share; /* other threads ran, for which the workers may have been waiting */
    /* Of all the group's cores, as a share of this launch's: */
    double idle_share, stolen_share;
};

/* Lines of text for the report's charts, which only a comparison's first round has. */
struct launch_detail {
    struct words warmup, pauses;
    json_t *flame;
};

/* A number is NaN where it does not apply. */
struct launch_record {
    char *folder, *recording, *snapshot;
    char *program;               /* of the JVM that was measured, if a command started it */
    struct words other_programs; /* of the others that got its flags */
    char *gc;                    /* by the JVM's own account, as is the next */
    double heap_bytes;
    double window_seconds, window_start_epoch_seconds, operations; /* of all its windows */
    double window_end_epoch_seconds;
    struct sample *samples;
    size_t sample_count;
    struct readings readings;
    struct readings evidence, lost_samples, gc_causes; /* counts by kind */
    char *sampler;
    double iterations, time_resolution; /* of a program that prints its times */
    double requests;
    enum maybe kept_up; /* with its load */
    double threads_set_apart;
    char *shared_file;         /* outside its folder, that it had open to write; or NULL */
    json_t *counters, *shares; /* as docs/results.md gives them */
    struct launch_detail detail;
};

/* What a long look at the first launches found. */
struct pilot {
    double seconds;        /* NaN for a round that had none */
    double warmup_seconds; /* after which the cost stayed the same; 0 if it always did */
    double period_seconds; /* of a cost that comes in bursts; 0 if there was none */
    bool keeps_jit_busy;
};

struct round {
    double log_ratio; /* of the profiled side's cost to the baseline's, as the clock gave it */
    enum side first;
    double warmup_seconds;
    bool ran_to_exit; /* the program was too short for a warm-up and a window */
    enum maybe settled;
    bool was_changing;   /* so clearly that it can decide no budget */
    double window_error; /* the standard error that the noise inside it alone gives the ratio */
    double added_cpu_cores;
    /* Of a duet: */
    double swaps;
    double idle_share;    /* of its cores */
    double cpu_imbalance; /* the log of the baseline's CPU time over the other side's */
    struct pilot pilot;
    char *set_aside_because; /* NULL for one that counts */
    struct launch_record sides[SIDE_COUNT];
};

struct rounds {
    struct round *items;
    size_t count;
};

struct failure {
    char *reason;                         /* NULL if there was none */
    char *command, *last_output, *folder; /* if one launch is to blame */
};

/* All that came of one attempt at a round. */
struct round_answer {
    struct rounds rounds; /* one or none */
    struct failure failure;
    double fixed_cost_seconds; /* what the profiled side adds to an empty program, or NaN */
    struct failure fixed_cost_failure;
    double suspended_seconds; /* for which tare stood still, so that the round is void */
};

struct round_answer round_failed(const char *reason);

/* Takes over what the round holds. */
void rounds_add(struct rounds *rounds, struct round *round);
/* Leaves `from` empty. */
void rounds_move(struct rounds *to, struct rounds *from);
void rounds_release(struct rounds *rounds);
