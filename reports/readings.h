/* How readings are named and written for people. */
#pragma once

#include "base/units.h"

typedef struct short_text reading_formatter(double);

struct reading_style {
    const char *reading, *label;
    reading_formatter *format;
};

/* In the order to show them, ending with an empty one. Any other reading is a counter. */
extern const struct reading_style reading_styles[];
