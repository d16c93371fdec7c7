/* The counters that jstat reads. A JVM keeps them up anyway, so reading them costs it nothing. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

/* Empty if there is no such file. */
struct perfdata {
    char *bytes;
    size_t size;
};

struct perfdata perfdata_read(const char *path);
/* Where a running JVM has them, unless its flags forbid that. The caller frees it. */
char *perfdata_path_of(pid_t pid);
struct perfdata perfdata_of(pid_t pid);
void perfdata_release(struct perfdata *counters);

/* One that is absent gives "" and NaN. */
const char *perfdata_text(const struct perfdata *counters, const char *name);
double perfdata_number(const struct perfdata *counters, const char *name);
/* Of a counter of clock ticks. */
double perfdata_seconds(const struct perfdata *counters, const char *name);
