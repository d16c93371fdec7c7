#include <string.h>

#include "collectors/live/counter_source.h"

static void list(struct words *names, struct words *summaries)
{
}

static bool knows(const char *event)
{
    return strstr(event, "PAPI_") == event || strstr(event, "::");
}

static void *attach(pid_t pid, struct error *why_not)
{
    error_set(why_not, "this tare was built without PAPI; install libpapi-dev and build it again");
    return NULL;
}

const struct counter_source papi_source = {"papi", list, knows, attach};
