/* A driver gets a launch working and follows its progress. A launch that is timed from start to
 * exit has none. */
#pragma once

#include "measure/launch.h"

/* Only `prepare`, `poll` and `read` are required. Whatever fails is blamed on the launch by the
 * caller. */
struct driver {
    const char *readiness; /* what a launch does to be ready, as in "it did not ..." */
    bool needs_port;
    bool (*prepare)(struct launch *launch, struct error *err); /* before the process exists */
    /* Every few tens of milliseconds, also inside the window. It sets `ready_ns` once. */
    bool (*poll)(struct launch *launch, struct error *err);
    bool (*begin)(struct launch *launch, struct error *err); /* once both sides are ready */
    void (*read)(const struct launch *launch, struct mark *mark);
    void (*rest)(struct launch *launch, bool rests); /* whether it should mostly sleep for now */
    void (*open_window)(struct launch *launch);
    /* The JVM is stopped only after its helper has been reaped. */
    void (*close_window)(struct launch *launch);
    bool (*finish)(struct launch *launch, json_t *record, struct error *err);
    void (*release)(struct launch *launch);
};

/* Workloads under tare.Main; the same under an open-loop load; programs that print their
 * iterations' times; and users' servers under their own load. */
extern const struct driver page_driver, service_driver, printed_driver, server_driver;

/* For a program that printed its iterations and exited: sets its marks around the later half. */
bool printed_take_later_half(struct launch *launch, struct error *err);
