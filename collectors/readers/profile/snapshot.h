/* Folds a JFR recording, the agent's file, a pprof profile or a saved snapshot. */
#pragma once

#include <jansson.h>

#include "base/input.h"

/* `request` has a "type" with its "rule" (see fold.h), and gives that snapshot. Without a type, the
 * file must hold just one. Or it has "rules" by type, and gives {"snapshots": [...]}, in which a
 * type that the file lacks is "unavailable". So does a file that was saved as such a list.
 * It may also have the texts of the options "event", "weight", "from", "to" and "minus". */
json_t *snapshot_take(const char *path, const json_t *request, struct error *err);
json_t *snapshot_read(struct input *input, const json_t *request, struct error *err);
