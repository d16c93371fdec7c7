/* The types of profile. The first seven are Google Cloud Profiler's, in the order of its numbers,
 * and their columns are those that Google's own clients write in pprof. */
#pragma once

#include <stdbool.h>

enum profile_kind {
    PROFILE_CPU,
    PROFILE_WALL,
    PROFILE_HEAP,
    PROFILE_THREADS,
    PROFILE_CONTENTION,
    PROFILE_PEAK_HEAP,
    PROFILE_HEAP_ALLOC,
    PROFILE_GC,
    PROFILE_KIND_COUNT
};

/* The switch of a snapshot configuration that a type falls under. */
enum profile_mode {
    PROFILE_MODE_GC,
    PROFILE_MODE_CPU,
    PROFILE_MODE_MONITORS,
    PROFILE_MODE_ALLOCATIONS,
    PROFILE_MODE_COUNT
};

/* A row has a count, a weight or both. Its value is the one that the type is about. */
struct profile_type {
    const char *name;
    enum profile_mode mode;
    bool is_about_count;
    const char *count_column, *weight_column;
    const char *count_unit, *weight_unit;
};

extern const struct profile_type profile_types[PROFILE_KIND_COUNT];
extern const char *const profile_mode_names[PROFILE_MODE_COUNT];

/* By its exact name; PROFILE_KIND_COUNT for any other, and for NULL. */
enum profile_kind profile_kind_named(const char *name);

/* The type of an event or sample type that the user named, which is of no kind. */
#define PROFILE_OTHER "other"
/* Of a snapshot with this type and unit; NULL if there is no such type. */
const struct profile_type *profile_type_of(const char *name, const char *unit);
