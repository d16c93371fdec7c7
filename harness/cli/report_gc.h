/* The half of tare report that reads GC logs and recordings. */
#pragma once

#include "base/words.h"

/* False for a run's folder or result, however damaged, and for a file that cannot be opened. */
bool report_gc_recognises(const char *path);

/* The files of a rotated set are one log. Any others are set side by side. */
bool report_gc_write(const struct words *paths, const char *page, struct error *err);
