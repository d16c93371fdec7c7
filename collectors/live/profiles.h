/* What a launch's profiles hold: their samples against those due, their shares in the methods whose
 * shares are known, and any snapshot that was asked for. */
#pragma once

#include "collectors/live/collector.h"

/* Adds to the record of a launch that has its evidence and readings. */
bool profiles_examine(const struct subject *subject, struct launch_record *record,
                      struct error *err);
