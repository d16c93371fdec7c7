/* How a recording's samplers were set, from its jdk.ActiveSetting events. */
#pragma once

#include "collectors/readers/jfr/value.h"

#define JFR_SETTING_EVENT "jdk.ActiveSetting"

/* Zero knows nothing. A figure is NaN if it changed during the recording. */
struct jfr_settings {
    double cpu_period_ns, wall_period_ns, allocation_interval_bytes;
    double contention_threshold_ns;
    bool samples_wall_clock; /* async-profiler's only event is wall */
    char engine[32];         /* async-profiler's real one for CPU samples */
};

void jfr_settings_add(struct jfr_settings *settings, const struct jfr_event *event);
/* Of a whole file, as far as it can be read. */
struct jfr_settings jfr_settings_of(const char *path);
