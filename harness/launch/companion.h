/* A process that works beside a launch, such as its load. It runs on tare's own cores. */
#pragma once

#include "launch/state.h"

/* Fills in the placeholders, and writes the output to this file in the launch's folder. `shared_fd`
 * may be -1. */
bool companion_start(struct launch *launch, const struct words *command, const char *output_name,
                     int shared_fd, struct error *err);
/* The same for one that gets no input. */
bool companion_run(struct launch *launch, const struct words *command, const char *output_name,
                   struct error *err);
bool companion_is_running(const struct launch *launch);
/* Stops or continues it, with its children. */
void companion_pause(struct launch *launch, bool pauses);
/* Whether it has ended since the last call. If so, this reaps it. */
bool companion_has_ended(struct launch *launch);
/* The end of what it printed. The caller frees it. */
char *companion_output(const struct launch *launch, const char *output_name, int lines);
/* Fails with its last output unless it exited with 0. */
bool companion_check_exit(const struct launch *launch, const char *what, const char *output_name,
                          struct error *err);
