/* POSIX shows none of them. */
#include "os/facts.h"

#include <math.h>

double facts_quota_cpus(const char *root)
{
    return INFINITY;
}

double facts_memory_limit_bytes(const char *root)
{
    return INFINITY;
}

double facts_throttled_seconds(const char *root)
{
    return NAN;
}

struct cpu_ticks facts_cpu_ticks(const char *root)
{
    return (struct cpu_ticks){NAN, NAN};
}

json_t *facts_steal_share(const char *root, struct cpu_ticks before)
{
    return json_null();
}

json_t *facts_read(const char *root)
{
    return json_pack("{sn sn sn sn sn sn sn sn sn}", "perf_event_paranoid", "governor", "turbo",
                     "smt", "huge_pages", "clock_source", "quota_cpus", "steal_share",
                     "load_average");
}
