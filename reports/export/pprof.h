/* Writes a snapshot for Google's pprof. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* Gzipped, as the format demands. Takes over the descriptor. */
bool pprof_write(const json_t *snapshot, int fd, struct error *err);
