/* What to measure, as plain data. The script layer fills it in, and plan/resolve.h fits it to this
 * machine before any workload is launched. */
#pragma once

#include "model/arm.h"

/* A comparison's two arms. */
enum side {
    SIDE_BASELINE,
    SIDE_PROFILED,
    SIDE_COUNT
};
extern const char *const side_names[SIDE_COUNT];

/* Each has its file in schedule/. */
#define SCHEDULES(ROW) ROW(DUET, duet) ROW(TURNS, turns) ROW(SEQUENTIAL, sequential)

#define SCHEDULE_CONSTANT(NAME, name) SCHEDULE_##NAME,
enum schedule_kind {
    SCHEDULE_ANY, /* until it is resolved */
    SCHEDULES(SCHEDULE_CONSTANT) SCHEDULE_COUNT
};
extern const char *const schedule_names[SCHEDULE_COUNT + 1];

/* What the overhead is of. */
enum metric {
    METRIC_TIME,
    METRIC_CPU,
    METRIC_LATENCY,
};
extern const char *const metric_names[];

/* What a budget limits. Each is on the side where its reading is worse. */
enum budget_kind {
    BUDGET_SHARE,  /* the change, as a share of the baseline's value */
    BUDGET_AMOUNT, /* the change, in the reading's unit */
    BUDGET_LEVEL,  /* the arm's own value */
};
extern const char *const budget_kind_names[];
/* Whether the JVMs of a round pass the profiler back and forth. */
enum trade {
    TRADE_AUTO,
    TRADE_ON,
    TRADE_OFF
};

struct budget {
    char *name;    /* as users write it */
    char *reading; /* NULL for the overhead itself */
    double limit;
    enum budget_kind kind;
};

struct comparison_plan {
    char *name;
    char *variant; /* the settings that set it apart, or NULL */
    char *origin;  /* "file:line", or NULL for the command line */
    char *curve;   /* the name shared by those that differ only in their interval, or NULL */
    char *ranking; /* the name shared by those to be ranked together, or NULL */
    /* Of tare versus: the name shared by those with one baseline, and by those whose heaps may
     * differ. */
    char *versus, *heap_group;
    bool has_heap_curve, wants_all_cores;
    double smallest_heap_bytes; /* 0 until a multiple of it is needed */
    struct arm *arms;
    size_t arm_count;
    enum metric metric;
    char *judged_reading; /* NULL where the metric is time or CPU per operation */
    bool times_whole_process;
    struct budget *budgets;
    size_t budget_count;
    bool strict, allow_undecided;
    bool explains;           /* in more launches, once the answer is known */
    double precision;        /* the half-width asked for */
    bool precision_is_given; /* so it ends a comparison whose budget is undecided */
    int simultaneous;        /* intervals that must all hold at once, this one among them */
    int exact_pairs;         /* 0 to stop when the answer is known */
    double max_seconds, timeout_seconds;
    double warmup_seconds, window_seconds; /* NaN to let tare choose */
    struct words counters;
    struct words probes; /* of launch/probes.h */
    enum schedule_kind schedule;
    enum trade trade;
    bool tries_turns; /* if a first pair in sequence shows that the command can take them */
    int lanes;        /* pairs side by side */
    char *schedule_reason;
    char *skip_reason; /* NULL if it can run */
};

/* The share allowed for this reading, or with NULL on the overhead itself. NULL if there is none.
 */
const struct budget *plan_find_budget(const struct comparison_plan *plan, const char *reading);

#define LATENCY_STATISTICS 4
extern const struct latency_statistic {
    const char *name, *reading;
    double share; /* of the requests that take no longer */
} latency_statistics[LATENCY_STATISTICS];
