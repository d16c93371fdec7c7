/* Where a side should run, as users name it: parts joined by "+", such as "l3+remote-memory". */
#pragma once

#include "base/error.h"
#include "base/json_type.h"

enum spread {
    SPREAD_ANY,
    SPREAD_ONE_CORE,
    SPREAD_SMT,
    SPREAD_L3,
    SPREAD_CROSS_L3,
    SPREAD_CROSS_NUMA,
    SPREAD_EXPLICIT
};
enum memory_choice {
    MEMORY_ANY,
    MEMORY_LOCAL,
    MEMORY_REMOTE
};
enum kind_choice {
    KIND_ANY,
    KIND_FASTEST,
    KIND_SLOWEST
};
enum profiler_seat {
    PROFILER_SHARED,
    PROFILER_SIBLING,
    PROFILER_FAR
};

#define POLICY_TEXT_BYTES 512

/* Zero is the default. */
struct policy {
    char name[POLICY_TEXT_BYTES]; /* in its proper spelling; empty for the default */
    enum spread spread;
    enum memory_choice memory;
    enum kind_choice kind;
    enum profiler_seat profiler;
    char cpus[2][POLICY_TEXT_BYTES]; /* lists like "0-3,8"; the second may be empty */
};

bool policy_parse(const char *text, struct policy *out, struct error *err);
const char *policy_name(const struct policy *policy);
/* The CPUs for a side, where the policy fixes their number or needs more than `wanted`. */
int policy_cores(const struct policy *policy, int wanted);
/* Each part's name and summary. */
json_t *policy_list(void);
