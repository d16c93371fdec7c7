/* How readings are written for people. */
#pragma once

#include "base/units.h"
#include "model/reading_kinds.h"

typedef struct short_text reading_formatter(double);

reading_formatter *reading_format(enum reading_unit unit);
