/* How much of a window a profiler's recording holds. */
#pragma once

#include "collectors/live/collector.h"

struct recorded_span {
    double seconds;            /* inside the window; less than it where the file was rotated */
    double early_stop_seconds; /* from the recording's end to the window's */
};

/* A file that is no JFR recording is taken to hold the whole window. */
struct recorded_span recording_span(const char *path, const struct subject *subject);
