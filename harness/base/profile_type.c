#include "base/profile_type.h"

#include <string.h>

const struct profile_type profile_types[PROFILE_KIND_COUNT] = {
    {"cpu", PROFILE_MODE_CPU, true, "sample", "cpu", "samples", "nanoseconds"},
    {"wall", PROFILE_MODE_CPU, true, "sample", "wall", "samples", "nanoseconds"},
    {"heap", PROFILE_MODE_ALLOCATIONS, false, "inuse_objects", "inuse_space", "samples", "bytes"},
    {"threads", PROFILE_MODE_CPU, true, "threads", NULL, "threads", NULL},
    {"contention", PROFILE_MODE_MONITORS, false, "contentions", "delay", "waits", "nanoseconds"},
    {"peak_heap", PROFILE_MODE_ALLOCATIONS, false, "inuse_objects", "inuse_space", "samples",
     "bytes"},
    {"heap_alloc", PROFILE_MODE_ALLOCATIONS, false, "alloc_objects", "alloc_space", "samples",
     "bytes"},
    {"gc", PROFILE_MODE_GC, false, "gc_runs", "gc_pause", "runs", "nanoseconds"},
};

const char *const profile_mode_names[PROFILE_MODE_COUNT] = {"gc", "cpu", "monitors", "allocations"};

enum profile_kind profile_kind_named(const char *name)
{
    enum profile_kind kind = 0;
    while (kind < PROFILE_KIND_COUNT && !(name && strcmp(name, profile_types[kind].name) == 0))
        kind++;
    return kind;
}

const struct profile_type *profile_type_of(const char *name, const char *unit)
{
    static const struct profile_type others[] = {
        {PROFILE_OTHER, PROFILE_MODE_CPU, false, "events", "time", "events", "nanoseconds"},
        {PROFILE_OTHER, PROFILE_MODE_CPU, false, "events", "space", "events", "bytes"},
    };
    if (name && strcmp(name, PROFILE_OTHER) == 0)
        return &others[unit && strcmp(unit, "bytes") == 0];
    enum profile_kind kind = profile_kind_named(name);
    return kind < PROFILE_KIND_COUNT ? &profile_types[kind] : NULL;
}
