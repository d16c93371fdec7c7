/* What was measured. A round is one launch of each arm, and a launch has a sample for each of its
 * windows. Rounds are independent of each other; the windows of one launch are not. */
#pragma once

#include "model/codec.h"
#include "model/plan.h"

/* One window of one launch. */
struct sample {
    double seconds, operations, cpu_seconds;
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
    json_t *counters, *shares; /* as docs/results.md gives them */
    struct launch_detail detail;
};

struct round {
    double log_ratio; /* of the profiled side's cost to the baseline's, as the clock gave it */
    enum side first;
    double warmup_seconds;
    bool ran_to_exit; /* the program was too short for a warm-up and a window */
    enum maybe settled;
    double window_error; /* the standard error that the noise inside it alone gives the ratio */
    double added_cpu_cores;
    /* Of a duet: */
    double swaps;
    double idle_share, gap_share; /* of its cores; the second is the part that the swaps caused */
    double cpu_imbalance;         /* the log of the baseline's CPU time over the other side's */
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
};

struct round_answer round_failed(const char *reason);

/* Takes over what the round holds. */
void rounds_add(struct rounds *rounds, struct round *round);
/* Leaves `from` empty. */
void rounds_move(struct rounds *to, struct rounds *from);
void rounds_release(struct rounds *rounds);
