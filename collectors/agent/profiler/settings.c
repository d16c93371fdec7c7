#include "collectors/agent/profiler/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILE_OPTION "file="

struct agent_settings agent_settings;

static bool read_type(const char *name, const char *value)
{
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++) {
        if (strcmp(name, profile_types[kind].name) != 0)
            continue;
        char *end = NULL;
        long long interval = value ? strtoll(value, &end, 10) : 0;
        agent_settings.is_on[kind] = true;
        agent_settings.intervals[kind] = interval;
        if (kind == PROFILE_GC)
            return !value;
        bool fits = profile_types[kind].mode != PROFILE_MODE_ALLOCATIONS || interval <= INT32_MAX;
        return interval > 0 && !*end && fits;
    }
    return false;
}

static bool read_rule(const char *name, const char *setting)
{
    for (int mode = 0; mode < PROFILE_MODE_COUNT; mode++) {
        struct collection_rule *rule = &agent_settings.rules[mode];
        if (strcmp(name, profile_mode_names[mode]) != 0)
            continue;
        if (strcmp(setting, "method") == 0)
            return rule->leaf_only = true;
        if (strcmp(setting, "by_thread") == 0)
            return rule->by_thread = true;
        return rule->by_type = strcmp(setting, "by_type") == 0 && mode == PROFILE_MODE_ALLOCATIONS;
    }
    return false;
}

bool agent_read_options(char *options)
{
    /* The file comes last, so that its path may hold commas. */
    while (options && strncmp(options, FILE_OPTION, strlen(FILE_OPTION)) != 0) {
        char *value = strsep(&options, ",");
        bool is_rule = value[strcspn(value, "=.")] == '.';
        const char *name = strsep(&value, "=.");
        if (!(is_rule ? read_rule(name, value) : read_type(name, value))) {
            fprintf(stderr, "tare's agent: bad option \"%s\"; write them as in %s\n", name,
                    "cpu=10000000,cpu.by_thread,file=PATH");
            return false;
        }
    }
    if (!options) {
        fputs("tare's agent: the last option must be " FILE_OPTION "PATH\n", stderr);
        return false;
    }
    agent_settings.path = options + strlen(FILE_OPTION);
    return true;
}
