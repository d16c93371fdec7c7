#pragma once

#include "model/round.h"

/* For a command that is not java: says which JVM was measured, and with which GC. Call it once the
 * entry has its warnings. */
void describe_jvms(json_t *entry, const struct rounds *rounds, const struct comparison_plan *plan);
