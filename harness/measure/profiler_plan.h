/* What one side adds to its JVM, and what proves that it ran. In any text here, the placeholders of
 * plan/flags.h stand for the launch's folder. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/profile_type.h"
#include "base/words.h"

enum proof_kind {
    PROOF_WRITTEN, /* the launch wrote the file */
    PROOF_FILE,    /* the same, but a JFR recording is also read */
    PROOF_JFR,     /* events inside the window */
    PROOF_TIMES,   /* lines of nanoseconds since the epoch, inside the window */
    PROOF_JOURNAL, /* the agent's samples inside the window */
    PROOF_COUNTED, /* by a function in Lua */
    PROOF_KIND_COUNT
};

struct proof_plan {
    enum proof_kind kind;
    char *file;
    struct words events; /* those that count, all as samples; if empty, any event will do */
    bool is_untimed;     /* they are written at exit, so the window says nothing about them */
    char *hint;          /* why there may be none, or NULL */
    /* For PROOF_COUNTED; negative on failure. */
    double (*count)(const struct proof_plan *proof, const char *path, int64_t from_epoch_ns,
                    int64_t to_epoch_ns, struct error *err);
    void *script;
    size_t counter_number;
};

enum sampling_basis {
    SAMPLING_UNKNOWN,
    SAMPLING_PER_CPU_SECOND,
    SAMPLING_PER_SECOND,
    SAMPLING_PER_BYTE,
    SAMPLING_BASIS_COUNT
};

/* A profile that the launch leaves behind. */
struct profile_plan {
    enum profile_kind kind;
    char *file;
    double interval; /* in the unit of its basis */
    enum sampling_basis basis;
};

struct profiler_plan {
    char *name;
    bool adds_something;
    struct words flags;
    struct words environment; /* NAME=VALUE */
    json_t *files;            /* texts by name, for the launch's folder */
    json_t *attach;           /* lists of jcmd's arguments, for once the JVM is up */
    struct proof_plan *proofs;
    size_t proof_count;
    struct profile_plan *profiles;
    size_t profile_count;
    json_t *snapshot;      /* a request for collectors/readers/profile/snapshot.h, or NULL */
    char *interval;        /* as the user wrote it, or NULL */
    double period_seconds; /* of its periodic work; 0 for none */
};

void profiler_plan_release(struct profiler_plan *profiler);
