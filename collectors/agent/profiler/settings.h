/* What the agent was asked to collect. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/profile_type.h"

#define MOST_FRAMES 2048

struct collection_rule {
    bool leaf_only, by_thread, by_type;
};

struct agent_settings {
    const char *path;
    bool is_on[PROFILE_KIND_COUNT];
    int64_t intervals[PROFILE_KIND_COUNT]; /* in nanoseconds, or in bytes for the heap's types */
    struct collection_rule rules[PROFILE_MODE_COUNT];
};

/* Set before the first callback, and never changed. */
extern struct agent_settings agent_settings;

/* Keeps the text, which it cuts up. A complaint goes to standard error. */
bool agent_read_options(char *options);

static inline const struct collection_rule *agent_rule(enum profile_kind kind)
{
    return &agent_settings.rules[profile_types[kind].mode];
}

static inline int agent_depth(enum profile_kind kind)
{
    return agent_rule(kind)->leaf_only ? 1 : MOST_FRAMES;
}
