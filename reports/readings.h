/* How readings are written for people. */
#pragma once

#include <jansson.h>

#include "base/units.h"
#include "model/reading_kinds.h"

typedef struct short_text reading_formatter(double);

reading_formatter *reading_format(enum reading_unit unit);
/* For a counter, which has no kind. */
reading_formatter *reading_counter_format(const char *name);

/* One side's, with its interval; "too few pairs" if its ends are orders of magnitude apart. The
 * caller frees it. */
char *reading_figure(const json_t *interval, reading_formatter *format);
/* With signs: "+74.4 ns [+19.2 ns, +130 ns]". The caller frees it. */
char *reading_difference(const json_t *interval, reading_formatter *format);

/* What a server's owner pays for: the names of readings, and then NULL. */
extern const char *const reading_bill[];
const char *reading_bill_label(const char *name);
bool reading_has_bill(const json_t *comparison);
