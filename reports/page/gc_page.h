/* The page of GC logs and recordings. Its script is in the files gc_*.js. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* How many get charts, which keeps the page under 5 MB. The others get only figures. */
#define GC_PAGE_MOST_CHARTED 6

/* Each of `subjects` is one JVM's summary with its timeline, and a "title". A recording's may have
 * the snapshots "allocating" and "retaining". This rewrites them for the page. */
bool gc_page_write(const char *path, json_t *subjects, struct error *err);
