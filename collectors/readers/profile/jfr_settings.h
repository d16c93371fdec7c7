/* How a recording's samplers were set, from its jdk.ActiveSetting events. */
#pragma once

#include "collectors/readers/jfr/value.h"

#define JFR_SETTING_EVENT "jdk.ActiveSetting"
#define JFR_SETTING_BYTES 64
#define ASYNC_DEFAULT_WALL_NS 50e6

/* Zero knows nothing. */
struct jfr_settings {
    double jdk_period_ns; /* NaN if it changed during the recording */
    double contention_threshold_ns;
    /* The rest are async-profiler's, which come before the samples that they apply to. */
    bool is_async_chunk;
    int version;
    char event[JFR_SETTING_BYTES], engine[JFR_SETTING_BYTES]; /* as asked for, and as used */
    double interval; /* in nanoseconds only if the event is a clock */
    double wall_period_ns, lock_interval_ns;
    double allocation_interval_bytes; /* 0 for the engine's default */
};

/* Call it before each chunk's events. */
void jfr_settings_enter(struct jfr_settings *settings, const struct jfr_chunk *chunk);
void jfr_settings_add(struct jfr_settings *settings, const struct jfr_event *event);
/* Of a whole file, as far as it can be read. */
struct jfr_settings jfr_settings_of(const char *path);
