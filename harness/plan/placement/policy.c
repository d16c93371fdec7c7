#include "plan/placement/policy.h"

#include <ctype.h>
#include <hwloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/words.h"

#define EXPLICIT_PREFIX "cpus:"
#define MOST_CPU_DIGITS 5

enum aspect {
    ASPECT_SPREAD,
    ASPECT_MEMORY,
    ASPECT_KIND,
    ASPECT_PROFILER,
    ASPECT_COUNT
};

static const struct part {
    const char *name;
    enum aspect aspect;
    int choice;
    const char *summary;
} parts[] = {
    {"auto", ASPECT_SPREAD, SPREAD_ANY, "Whole cores of the fastest kind, as close as they come"},
    {"one-core", ASPECT_SPREAD, SPREAD_ONE_CORE, "One hardware thread of one core"},
    {"smt", ASPECT_SPREAD, SPREAD_SMT, "The hardware threads of as few cores as possible"},
    {"l3", ASPECT_SPREAD, SPREAD_L3, "Cores that share one L3 cache"},
    {"cross-l3", ASPECT_SPREAD, SPREAD_CROSS_L3, "Cores under different L3 caches"},
    {"cross-numa", ASPECT_SPREAD, SPREAD_CROSS_NUMA, "Cores on different NUMA nodes"},
    {EXPLICIT_PREFIX "LIST", ASPECT_SPREAD, SPREAD_EXPLICIT,
     "These CPUs, as in cpus:2-3; or a set for each side of a duet, as in cpus:2-3/4-5"},
    {"local-memory", ASPECT_MEMORY, MEMORY_LOCAL, "Memory bound to the cores' own node"},
    {"remote-memory", ASPECT_MEMORY, MEMORY_REMOTE, "Memory bound to the farthest other node"},
    {"p-cores", ASPECT_KIND, KIND_FASTEST, "The fastest kind of core in a hybrid CPU"},
    {"e-cores", ASPECT_KIND, KIND_SLOWEST, "The most frugal kind of core in a hybrid CPU"},
    {"profiler-shared", ASPECT_PROFILER, PROFILER_SHARED,
     "The profiler's threads share the application's cores, as by default"},
    {"profiler-sibling", ASPECT_PROFILER, PROFILER_SIBLING,
     "They get the other hardware thread of one of those cores"},
    {"profiler-far", ASPECT_PROFILER, PROFILER_FAR, "They get the farthest other core"},
};

/* hwloc's own parser takes an open range, and octal, and ignores what it cannot read. */
static bool read_cpu_list(const char *text, size_t length, char out[POLICY_TEXT_BYTES])
{
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    bool ok = length > 0;
    long first = -1;
    for (const char *at = text; ok && at < text + length; at++) {
        size_t digits = strspn(at, "0123456789");
        long number = strtol(at, NULL, 10);
        at += digits;
        ok = digits && digits <= MOST_CPU_DIGITS && number >= first &&
             (at == text + length ||
              (at + 1 < text + length && (*at == ',' || (*at == '-' && first < 0))));
        if (ok && *at != '-')
            hwloc_bitmap_set_range(cpus, (unsigned)(first < 0 ? number : first), (int)number);
        first = *at == '-' ? number : -1;
    }
    hwloc_bitmap_list_snprintf(out, POLICY_TEXT_BYTES, cpus);
    hwloc_bitmap_free(cpus);
    return ok;
}

static bool read_cpus(const char *text, struct policy *out, struct error *err)
{
    size_t length = strcspn(text, "/");
    return (read_cpu_list(text, length, out->cpus[0]) &&
            (!text[length] ||
             read_cpu_list(text + length + 1, strlen(text + length + 1), out->cpus[1]))) ||
           error_input(err, "\"%s\" is not a list of CPUs; write it like cpus:2-3 or cpus:0,2/4,6",
                       text);
}

static const struct part *find_part(const char *typed, struct error *err)
{
    struct words names = {0};
    const struct part *found = NULL;
    bool is_explicit = strncmp(typed, EXPLICIT_PREFIX, strlen(EXPLICIT_PREFIX)) == 0;
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        words_add(&names, part->name);
        if (is_explicit ? strchr(part->name, ':') != NULL : strcmp(part->name, typed) == 0)
            found = part;
    }
    if (!found)
        error_input(err, "unknown placement \"%s\"; did you mean \"%s\"? (tare list placements)",
                    typed, words_nearest(&names, typed));
    words_release(&names);
    return found;
}

bool policy_parse(const char *text, struct policy *out, struct error *err)
{
    *out = (struct policy){0};
    if (strlen(text) >= sizeof out->name)
        return error_input(err, "the placement is too long; write ranges, as in cpus:0-63");
    for (char *to = out->name; *text; text++)
        if (!isspace((unsigned char)*text))
            *to++ = (char)(*text == '_' ? '-' : tolower((unsigned char)*text));
    char copy[POLICY_TEXT_BYTES], *rest = memcpy(copy, out->name, sizeof copy);
    const struct part *chosen[ASPECT_COUNT] = {0};
    int choices[ASPECT_COUNT] = {0};
    for (char *typed; (typed = strsep(&rest, "+"));) {
        const struct part *part = find_part(typed, err);
        if (!part || (strchr(typed, ':') && !read_cpus(strchr(typed, ':') + 1, out, err)))
            return false;
        if (chosen[part->aspect])
            return error_input(err, "the placements %s and %s do not go together; keep one",
                               chosen[part->aspect]->name, part->name);
        chosen[part->aspect] = part;
        choices[part->aspect] = part->choice;
    }
    out->spread = choices[ASPECT_SPREAD];
    out->memory = choices[ASPECT_MEMORY];
    out->kind = choices[ASPECT_KIND];
    out->profiler = choices[ASPECT_PROFILER];
    return out->spread != SPREAD_EXPLICIT || out->kind == KIND_ANY ||
           error_input(err, "a list of CPUs already fixes their kind; keep one of the two");
}

const char *policy_name(const struct policy *policy)
{
    return policy->name[0] ? policy->name : parts[0].name;
}

int policy_cores(const struct policy *policy, int wanted)
{
    if (policy->spread == SPREAD_EXPLICIT) {
        hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
        hwloc_bitmap_list_sscanf(cpus, policy->cpus[0]);
        int count = hwloc_bitmap_weight(cpus);
        hwloc_bitmap_free(cpus);
        return count;
    }
    if (policy->spread == SPREAD_ONE_CORE)
        return 1;
    return policy->spread == SPREAD_ANY || policy->spread == SPREAD_L3 || wanted > 1 ? wanted : 2;
}

json_t *policy_list(void)
{
    json_t *list = json_array();
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++)
        json_array_append_new(list,
                              json_pack("{ss ss}", "name", part->name, "summary", part->summary));
    return list;
}
