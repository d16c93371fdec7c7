/* Hardware counters through PAPI. Events are never multiplexed: one that does not fit beside the
 * others is refused, so every count is a count and not an estimate. */
#include <papi.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "collectors/live/counter_source.h"

struct set {
    int events;
    bool started;
};

static bool initialise(struct error *why_not)
{
    const int version = PAPI_VER_CURRENT;
    int status = PAPI_is_initialized() ? version : PAPI_library_init(version);
    return status == version || error_set(why_not, "PAPI did not start: %s", PAPI_strerror(status));
}

static void list(struct words *names, struct words *summaries)
{
    struct error ignored;
    if (!initialise(&ignored))
        return;
    PAPI_event_info_t info;
    for (int code = (int)PAPI_PRESET_MASK;
         PAPI_get_event_info(code, &info) == PAPI_OK && info.symbol[0]; code++) {
        words_add(names, info.symbol);
        words_add(summaries, info.long_descr);
    }
}

static bool knows(const char *event)
{
    struct error ignored;
    int code;
    return strstr(event, "::") ||
           (initialise(&ignored) && PAPI_event_name_to_code(event, &code) == PAPI_OK);
}

static void release(void *opaque)
{
    struct set *set = opaque;
    if (set->started)
        PAPI_stop(set->events, NULL);
    PAPI_cleanup_eventset(set->events);
    PAPI_destroy_eventset(&set->events);
    free(set);
}

static void *attach(pid_t pid, struct error *why_not)
{
    if (!initialise(why_not))
        return NULL;
    struct set *set = memory_new(1, sizeof *set);
    set->events = PAPI_NULL;
    /* After a failed attach, PAPI would go on to count tare instead. */
    int status = PAPI_create_eventset(&set->events);
    if (status == PAPI_OK)
        status = PAPI_assign_eventset_component(set->events, 0);
    PAPI_option_t option = {.inherit = {.eventset = set->events, .inherit = PAPI_INHERIT_ALL}};
    if (status == PAPI_OK)
        status = PAPI_set_opt(PAPI_INHERIT, &option);
    if (status == PAPI_OK)
        status = PAPI_attach(set->events, (unsigned long)pid);
    if (status == PAPI_OK)
        return set;
    error_set(why_not, "PAPI has no PMU that it may use here (%s)", PAPI_strerror(status));
    release(set);
    return NULL;
}

static bool add(void *opaque, const char *event, struct error *why_not)
{
    /* PAPI 7.0 has no presets for CPUs newer than itself, but the kernel knows these. */
    static const char *const generic[][2] = {
        {"PAPI_TOT_INS", "perf::INSTRUCTIONS"},    {"PAPI_TOT_CYC", "perf::CYCLES"},
        {"PAPI_L3_TCM", "perf::CACHE-MISSES"},     {"PAPI_BR_MSP", "perf::BRANCH-MISSES"},
        {"PAPI_TLB_DM", "perf::DTLB-LOAD-MISSES"},
    };
    const struct set *set = opaque;
    for (size_t i = 0; i < COUNT_OF(generic); i++)
        if (strcmp(event, generic[i][0]) == 0 && PAPI_query_named_event(event) != PAPI_OK)
            event = generic[i][1];
    int status = PAPI_add_named_event(set->events, event);
    return status == PAPI_OK ||
           error_set(why_not, "PAPI cannot count it on this CPU: %s", PAPI_strerror(status));
}

static bool start(void *opaque, struct error *why_not)
{
    struct set *set = opaque;
    int status = PAPI_start(set->events);
    set->started = status == PAPI_OK;
    return set->started || error_set(why_not, "PAPI_start failed: %s", PAPI_strerror(status));
}

static bool read_totals(void *opaque, long long *totals, struct error *why_not)
{
    const struct set *set = opaque;
    int status = PAPI_read(set->events, totals);
    return status == PAPI_OK || error_set(why_not, "PAPI_read failed: %s", PAPI_strerror(status));
}

static const char *mode(const void *set)
{
    return "user mode only";
}

const struct counter_source papi_source = {"papi", list,        knows, attach, add,
                                           start,  read_totals, mode,  release};
