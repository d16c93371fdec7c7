/* tare's own profiler: one library for JDK 8 to 25. docs/agent.md has its options and its file.
 *
 * Signal handlers and GC callbacks only fill slots (slots.h). Everything else is written straight
 * to the journal, by the thread that it is about or by the agent's own. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/profile_type.h"

#define NS_PER_SECOND 1000000000LL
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

/* All three are set before the first callback, and never change. */
extern JavaVM *agent_vm;
extern jvmtiEnv *agent_jvmti;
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

/* Both are safe in a signal handler. */
int64_t agent_clock_ns(int clock);
void agent_wake(void);

#define agent_call(function, ...) ((*agent_jvmti)->function(agent_jvmti, __VA_ARGS__))
#define agent_free(memory) agent_call(Deallocate, (unsigned char *)(memory))
