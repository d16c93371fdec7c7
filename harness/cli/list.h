#pragma once

#include <jansson.h>

#include "base/error.h"

/* What `tare list KIND` shows. An entry that is unavailable has a "reason". */
json_t *list_of(const char *kind, struct error *err);
