#pragma once

#include "collectors/live/collector.h"

/* A small flame graph of the launch's profile, as docs/results.md gives it; NULL if it has none. */
json_t *flame_of(const struct subject *subject);
