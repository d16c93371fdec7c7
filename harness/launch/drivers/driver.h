/* A driver gets one kind of program working, and follows its progress. */
#pragma once

#include "launch/state.h"

/* One for a steady state needs `poll` and `read`; all else is optional. Whatever fails is blamed on
 * the launch by the caller. */
struct driver {
    const char *name;
    const char *readiness; /* what a launch does to be ready, as in "it did not ..." */
    bool needs_port;
    bool (*prepare)(struct launch *launch, struct error *err); /* before the process exists */
    /* Every few tens of milliseconds, also inside the window. It sets `ready_ns` once. */
    bool (*poll)(struct launch *launch, struct error *err);
    bool (*begin)(struct launch *launch, struct error *err); /* once all launches are ready */
    void (*read)(const struct launch *launch, struct mark *mark);
    void (*rest)(struct launch *launch, bool rests);
    /* Between its turns. The JVM of a driver that has this is never stopped. */
    void (*hold)(struct launch *launch, bool held);
    void (*open_window)(struct launch *launch);
    bool (*is_ready_to_time)(const struct launch *launch); /* after that */
    /* The JVM is stopped only after its companion has been reaped. */
    void (*close_window)(struct launch *launch);
    /* After it has exited by itself: narrows the marks around its whole life. */
    bool (*mark_life)(struct launch *launch, struct mark *opened, struct mark *closed,
                      struct warmup_history *history, struct error *err);
    bool (*finish)(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err);
    void (*release)(void *state); /* needed if it sets `driver_state` */
};

/* A workload's "driver" is one of their names. */
const struct driver *driver_named(const char *name);
extern const struct driver loop_driver;
