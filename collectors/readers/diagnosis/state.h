/* Private to this folder.
 *
 *   diagnosis.c   tallies what the readers feed
 *   live.c        the live set and its growth, from the timeline
 *   figures.c     the report's figures
 *   series.c      its timeline
 *   findings.c    the rules
 *
 * Times here are on one clock: the date if the first time fed had one, or else the uptime. */
#pragma once

#include "base/pauses.h"
#include "base/units.h"
#include "collectors/readers/diagnosis/diagnosis.h"
#include "collectors/readers/diagnosis/timeline.h"

#define CAUSE_LIMIT 64
#define PHASE_LIMIT 8
#define NAME_BYTES 64
#define WINDOW_SLOTS 1024

enum tally_name {
    TALLY_PAUSE,
    TALLY_STOP,
    TALLY_TABLED_STOP,
    TALLY_REACH,
    TALLY_TABLED_REACH,
    TALLY_STALL,
    TALLY_STARVED,
    TALLY_SYSTEM,
    TALLY_FORCED_FULL, /* for want of heap, and not because anyone asked */
    TALLY_DEGENERATED,
    TALLY_EVACUATION_FAILURE,
    TALLY_PROMOTION_FAILURE,
    TALLY_CONCURRENT_MODE_FAILURE,
    TALLY_OUT_OF_MEMORY,
    TALLY_CODE_CACHE,
    TALLY_EXPLICIT,
    TALLY_TOOL,
    TALLY_LOCKER,
    TALLY_METASPACE,
    TALLY_METASPACE_FULL,
    TALLY_HUMONGOUS,
    TALLY_COUNT,
    TALLY_NONE = TALLY_COUNT,
};

/* Things of one sort, and the worst of them. */
struct tally {
    int64_t count, worst_ns, worst_at_ns, first_at_ns, last_at_ns;
    double total_ns;
    int64_t line_number;
    char name[NAME_BYTES], file[256], line[320];
};

/* The most that was paused in any window of one length. */
struct windows {
    struct {
        int64_t number, paused_ns;
    } slots[WINDOW_SLOTS];
    int64_t step, pending_ns; /* pauses within one step, not yet in the slots */
    int64_t worst_ns, worst_at_ns;
};

struct cause {
    char name[PAUSES_CAUSE_BYTES];
    enum tally_name tally;
};

struct phase {
    int64_t duration_ns, at_ns;
    char name[NAME_BYTES];
};

struct diagnosis {
    bool has_clock, clock_is_date;
    int64_t boot_epoch_ns, first_ns, last_ns;
    struct gc_stretch stretch;
    struct timeline timeline;
    struct windows second, minute;
    struct tally tallies[TALLY_COUNT];
    struct cause causes[CAUSE_LIMIT];
    size_t cause_count, last_cause;
    struct phase phases[PHASE_LIMIT]; /* the longest */

    int64_t collections, kinds[GC_MAJOR + 1];
    int64_t largest_capacity_bytes, metaspace_bytes;
    int64_t last_after_bytes, last_after_at_ns, last_live_at_ns;
    int64_t most_live_bytes; /* of the readings that are exact */
    bool last_live_is_exact, promotion_known, humongous_known;
    double promoted_bytes, young_bytes, survived_bytes, young_freed_bytes;
    int64_t humongous_peak_bytes;
    double new_humongous_bytes;
    struct {
        int64_t count;
        double total_bytes, least_bytes, most_bytes;
    } humongous_objects;
};

/* NaN for what is unknown. */
struct live_set {
    double bytes, growth_bytes_per_second;
    bool is_upper_bound, old_was_collected;
    /* Set if it rose through the period and had not levelled off by the end. */
    bool keeps_rising;
    double from_bytes, to_bytes;
    int64_t from_ns, to_ns;
};

/* What the figures and the rules share. NaN for what is unknown. */
struct basis {
    const struct diagnosis *diagnosis;
    const struct diagnosis_source *source;
    const char *gc; /* "" if unknown */
    const json_t *jvm;
    const struct tally *stops, *reaches;
    double seconds, paused_share, allocated_bytes;
    double heap_bytes; /* the limit, or else the largest size seen */
    bool heap_is_limit;
    struct live_set live;
};

/* After the last pause. */
void diagnosis_close_windows(struct diagnosis *diagnosis);
struct live_set live_set_of(const struct diagnosis *diagnosis, double heap_bytes);
json_t *findings_of(const struct basis *basis);
json_t *timeline_json(const struct basis *basis);
/* Sets "time", "uptime_seconds", and "at_seconds" since the period began. */
void figures_put_time(const struct diagnosis *diagnosis, int64_t ns, json_t *object);
