#pragma once

#include <jansson.h>

#include "cli/command.h"

/* The results that the operands name, of which there must be from `fewest` to `most`. */
json_t *runs_load(const struct arguments *arguments, size_t fewest, size_t most, struct error *err);
