/* What to measure, as plain data: the script layer fills it in, and plan_resolve fits it to this
 * machine before any workload is launched. */
#pragma once

#include <jansson.h>

#include "estimate/stopping.h"
#include "measure/profiler_plan.h"
#include "plan/jdk.h"
#include "plan/placement/seating.h"

#define LATENCY_STATISTICS 4

struct workload_plan {
    char *name;
    json_t *parameters;            /* as the user wrote them */
    struct words command;          /* from "java" on; empty for a workload under tare.Main */
    char *iterations;              /* the pattern of the times that the command prints, or NULL */
    double iteration_unit_seconds; /* 0 if they are printed with it */
    /* A server's load: a command of the user's, or under tare.Main the arguments of java. */
    struct words load, ready;
    char *requests; /* the pattern of the count that the user's load prints, or NULL */
    char *class_path, *class_name;
    struct words arguments;
    struct words flags; /* that its JVM needs */
    char *operation;    /* what one is */
    char *tally;        /* the name of its second count, or NULL */
    char *level;        /* the name of the amount that it holds, or NULL */
    json_t *asked;      /* by reading that shows what it achieved: the value asked for, or false */
    json_t *shares;     /* by type of profile and method, where they are known */
    int threads;        /* that work; 0 for the user's own command */
    int idle_threads, fewest_cores;
    bool is_users, allocates, blocks;
    double paced_rate; /* 0 if it runs flat out */
    bool paces_tally;
    double shortest_warmup_seconds, longest_warmup_seconds, window_seconds;
};

enum schedule {
    SCHEDULE_ANY,
    SCHEDULE_DUET,
    SCHEDULE_SEQUENTIAL
};
enum side {
    SIDE_BASELINE,
    SIDE_PROFILED,
    SIDE_COUNT
};
extern const char *const side_names[SIDE_COUNT];

struct comparison_plan {
    char *name;
    char *variant; /* the settings that set it apart, or NULL */
    char *origin;  /* "file:line", or NULL for the command line */
    char *curve;   /* the name shared by those that differ only in their interval, or NULL */
    char *ranking; /* the name shared by those to be ranked together, or NULL */
    struct workload_plan workload;
    struct profiler_plan profilers[SIDE_COUNT];
    char *wanted_jdk; /* NULL for the default */
    char *gc; /* NULL for the JDK's default, until resolved; "g1 vs z" where the sides differ */
    double heap_bytes;
    bool heap_is_given; /* and not the workload's default */
    struct words jvm_flags, counters;
    struct stopping_rule rule;
    double latency_budgets[LATENCY_STATISTICS]; /* NaN for none */
    bool strict, allow_undecided;
    double max_seconds, timeout_seconds;
    double warmup_seconds, window_seconds; /* NaN to let tare choose */
    int cores;                             /* 0 for the workload's own, until resolved */
    enum schedule schedule;
    struct policy *policy;
    int lanes;       /* pairs side by side */
    char *allocator; /* NULL unless one was asked for */
    /* Set by plan_resolve: */
    struct jdk *jdk;
    char *side_gcs[SIDE_COUNT];
    char *schedule_reason;
    char *skip_reason; /* NULL if it can run; the script may have set it already */
};

struct plan {
    struct comparison_plan *comparisons;
    size_t count;
    struct jdks jdks;
    /* The states of the scripts whose functions it calls. */
    void **scripts;
    size_t script_count;
    void (*close_script)(void *script);
};

/* Chooses each comparison's JDK, GC, cores and schedule. Fails if none of them can run. */
bool plan_resolve(struct plan *plan, const struct placement *placement, struct error *err);
void plan_release(struct plan *plan);

struct seating_request plan_seating_request(const struct comparison_plan *plan);
bool plan_times_whole_process(const struct comparison_plan *plan);
/* The metric is CPU per operation, latency, or else time per operation. */
bool plan_judges_cpu(const struct comparison_plan *plan);
bool plan_judges_latency(const struct comparison_plan *plan);
/* The flags that tare adds to one side, and those that the user gave for it. */
void plan_side_flags(const struct comparison_plan *plan, enum side side, struct words *added,
                     struct words *users);
