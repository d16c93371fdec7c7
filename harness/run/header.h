/* What every result says of when and where it was made. */
#pragma once

#include "base/words.h"
#include "plan/placement/placement.h"

json_t *header_create(const char *folder, const struct words *command_line,
                      const struct placement *placement);
