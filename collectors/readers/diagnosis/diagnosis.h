/* Works out what is wrong with one JVM's GC. The log reader and the recording reader both feed it,
 * in any order of time, and its memory does not grow with what it is fed. docs/diagnosis.md has the
 * rules and the report's keys. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Stands for any number that the source does not give. */
#define GC_UNKNOWN (-1)

struct gc_time {
    int64_t uptime_ns, epoch_ns;
};

#define GC_NO_TIME ((struct gc_time){GC_UNKNOWN, GC_UNKNOWN})

/* Where a log says something. Zero for a recording. */
struct gc_line {
    const char *file, *text;
    int64_t number;
};

enum gc_kind {
    GC_YOUNG,
    GC_MIXED,
    GC_FULL,
    GC_DEGENERATED, /* Shenandoah finishing a cycle with the program stopped */
    GC_CONCURRENT,
    GC_MINOR, /* generational ZGC's two kinds of cycle */
    GC_MAJOR,
};

extern const char *const gc_kind_names[GC_MAJOR + 1];

struct gc_pause {
    const char *name; /* static, such as "Pause Remark" */
    struct gc_time start;
    int64_t duration_ns;
};

enum gc_failure {
    GC_EVACUATION_FAILED = 1 << 0,
    GC_PROMOTION_FAILED = 1 << 1,
    GC_CONCURRENT_MODE_FAILED = 1 << 2,
};

/* The parts of the heap, as one collection saw them. */
struct gc_spaces {
    int64_t young_before_bytes, young_after_bytes, promoted_bytes;
    int64_t humongous_bytes, new_humongous_bytes; /* before it; since the one before */
    int64_t marked_bytes;                         /* what ZGC found alive */
    int64_t metaspace_bytes;
};

#define GC_NO_SPACES                                                                               \
    ((struct gc_spaces){GC_UNKNOWN, GC_UNKNOWN, GC_UNKNOWN, GC_UNKNOWN, GC_UNKNOWN, GC_UNKNOWN,    \
                        GC_UNKNOWN})

struct gc_collection {
    enum gc_kind kind;
    unsigned failures;
    bool frees_concurrently; /* a cycle of ZGC or Shenandoah, whose garbage is gone at its end */
    const char *cause;       /* "" if none is named */
    struct gc_line line;
    struct gc_time start, end;
    int64_t heap_before_bytes, heap_after_bytes, heap_capacity_bytes;
    const struct gc_spaces *spaces;
    const struct gc_pause *pauses;
    size_t pause_count;
};

/* What happens outside a collection's record, and the fields that each kind sets. */
enum gc_sign_kind {
    GC_RUNNING,            /* the JVM was being watched at this time */
    GC_STOP,               /* a safepoint: duration, reach, name */
    GC_TABLED_STOP,        /* the same in whole milliseconds, used only if there is no GC_STOP */
    GC_STALL,              /* a thread waited for memory: duration */
    GC_PAUSE_CPU,          /* duration, user, system */
    GC_PHASE,              /* a part of a pause: duration, name; any time within the pause */
    GC_ALLOCATION,         /* amount in bytes, over duration */
    GC_SAMPLED_ALLOCATION, /* amount in bytes */
    GC_HUMONGOUS_OBJECT,   /* amount in bytes */
    GC_CLASSES,            /* amount loaded so far */
    GC_OUT_OF_MEMORY,      /* name, if it says of what */
    GC_CODE_CACHE_FULL,
};

struct gc_sign {
    enum gc_sign_kind kind;
    struct gc_time end;
    struct gc_line line;
    int64_t duration_ns, reach_ns, user_ns, system_ns;
    double amount;
    const char *name;
};

/* It names every field, because clearing the struct first takes as long as reading a line. */
static inline struct gc_sign gc_sign_of(enum gc_sign_kind kind, struct gc_time end,
                                        int64_t duration_ns, double amount)
{
    return (struct gc_sign){kind, end, {NULL, NULL, 0}, duration_ns, GC_UNKNOWN,
                            0,    0,   amount,          NULL};
}

/* Only pauses this long are worth a GC_PAUSE_CPU, and only phases this long a GC_PHASE. */
#define GC_NOTABLE_NS 50000000

/* What the reader knows once it has read everything. Zero is a whole log of one run. */
struct diagnosis_source {
    bool is_recording, mixes_runs;
    bool lacks_short_stops, lacks_cpu_times, allocation_is_sampled;
    bool with_timeline;
    int64_t boot_epoch_ns; /* 0 if the times that were fed say all that is known of it */
    const char *gap;       /* a sentence on what is missing from it, or NULL */
};

/* A part of the period, on the clock of the timeline's "clock_seconds". Zero is all of it. */
struct gc_stretch {
    int64_t from_ns, to_ns;
};

struct diagnosis;

struct diagnosis *diagnosis_create(void);
/* Signs outside it are passed over. The reader leaves out each collection that is not covered. */
void diagnosis_keep_only(struct diagnosis *diagnosis, struct gc_stretch stretch);
bool diagnosis_covers(struct diagnosis *diagnosis, struct gc_time time);
/* Neither keeps a pointer that it is given. */
void diagnosis_add_collection(struct diagnosis *diagnosis, const struct gc_collection *collection);
void diagnosis_add_sign(struct diagnosis *diagnosis, const struct gc_sign *sign);

/* Adds the figures and findings to a reader's report, whose "gc", "jvm", "pauses" and "allocation"
 * it reads, and frees the diagnosis. */
void diagnosis_finish(struct diagnosis *diagnosis, const struct diagnosis_source *source,
                      json_t *report);
/* The same keys for the totals of the JVMs under the report's "jvms". */
void diagnosis_combine(json_t *report);

/* Both print from such a report, for people. */
void diagnosis_print_findings(const json_t *report, FILE *out);
void diagnosis_print_figures(const json_t *report, FILE *out);

/* New values. Text outside printable ASCII becomes '?'. */
json_t *gc_text_json(const char *text); /* null if empty */
json_t *gc_number_json(int64_t number); /* null if unknown */
json_t *gc_seconds_json(int64_t ns);    /* null if unknown */
json_t *gc_date_json(int64_t epoch_ns); /* ISO 8601 in UTC; null if unknown */
