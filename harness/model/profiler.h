/* What an arm adds to its JVM, and what proves that it ran. */
#pragma once

#include <stdint.h>

#include "base/json_type.h"
#include "base/words.h"

enum evidence_kind {
    EVIDENCE_WRITTEN, /* the launch wrote the file */
    EVIDENCE_FILE,    /* the same, but a JFR recording is also read */
    EVIDENCE_JFR,     /* events inside the window */
    EVIDENCE_TIMES,   /* lines of nanoseconds since the epoch, inside the window */
    EVIDENCE_JOURNAL, /* the agent's samples inside the window */
    EVIDENCE_COUNTED, /* by a function in Lua */
};

struct evidence_rule {
    enum evidence_kind kind;
    char *file;
    struct words events; /* those that count, all as samples; if empty, any event will do */
    bool is_untimed;     /* they are written at exit, so the window says nothing about them */
    char *hint;          /* why there may be none, or NULL */
    /* For EVIDENCE_COUNTED; negative on failure. */
    double (*count)(const struct evidence_rule *rule, const char *path, int64_t from_epoch_ns,
                    int64_t to_epoch_ns, struct error *err);
    void *script;
    int counter_number;
};

enum sampling_basis {
    SAMPLING_UNKNOWN,
    SAMPLING_PER_CPU_SECOND,
    SAMPLING_PER_SECOND,
    SAMPLING_PER_BYTE,
    SAMPLING_PER_THREAD_SECOND,
    SAMPLING_BASIS_COUNT
};

/* A profile that the launch leaves behind. */
struct profile_plan {
    char *type, *file;
    double interval; /* in the unit of its basis */
    enum sampling_basis basis;
};

struct named_text {
    char *name, *text;
};

/* Each command is a line as a shell would split it. One that starts with "jcmd {pid}" goes straight
 * to the JVM. */
struct profiler_switch {
    struct words flags; /* in place of the profiler's own, for a JVM that starts with it off */
    struct words start, stop; /* both empty if it cannot be switched */
    bool loads_late;          /* nothing of it is in a JVM until the first start */
};

struct profiler {
    char *name;
    bool adds_something;
    struct words flags;
    struct words environment; /* NAME=VALUE */
    struct words attach;      /* commands as in a switch, for once the JVM is up */
    struct named_text *files; /* for the launch's folder */
    size_t file_count;
    struct evidence_rule *evidence;
    size_t evidence_count;
    struct profile_plan *profiles;
    size_t profile_count;
    json_t *snapshot;        /* a request for collectors/readers/profile/snapshot.h, or NULL */
    char *interval;          /* as the user wrote it, or NULL */
    double period_seconds;   /* of its periodic work; 0 for none */
    bool is_unknown;         /* an agent of the user's, whose period was not given */
    bool follows_wall_clock; /* or may, so that it would work harder in a JVM that is often stopped
                              */
    struct profiler_switch switching;
};
