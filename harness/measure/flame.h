#pragma once

#include "measure/launch.h"

/* A small flame graph of the launch's profile, as docs/results.md gives it; NULL if it has none. */
json_t *flame_of(const struct launch *launch);
