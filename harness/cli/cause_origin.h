/* Reads the files of `tare cause --from`. */
#pragma once

#include <jansson.h>

#include "base/words.h"

/* The report that `tare inspect --json` would print, or NULL. The files are either recordings or
 * GC logs. One that is damaged gives what came before the damage, and a warning in the report. */
json_t *cause_origin_read(const struct words *paths, struct error *err);
