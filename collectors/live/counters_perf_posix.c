#include <string.h>

#include "collectors/live/counter_source.h"

static void list(struct words *names, struct words *summaries)
{
    words_add(names, "task-clock");
    words_add(summaries, "Nanoseconds on a CPU");
}

static bool knows(const char *event)
{
    return strcmp(event, "task-clock") == 0 || strcmp(event, "page-faults") == 0;
}

static void *attach(pid_t pid, struct error *why_not)
{
    error_set(why_not, "only Linux has perf events");
    return NULL;
}

const struct counter_source perf_source = {"perf_event", list, knows, attach};

static void list_hardware(struct words *names, struct words *summaries)
{
    words_add(names, "PAPI_TOT_INS");
    words_add(summaries, "Instructions completed");
}

const struct counter_source pmu_source = {"perf_event_hardware", list_hardware, .attach = attach};
