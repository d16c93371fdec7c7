/* The stamps before an entry of JDK 8's format: "DATE: UPTIME: #ID: [", each optional. */
#pragma once

#include "collectors/readers/gclog/collection.h"

/* Reads backwards from the bracket. What is absent or garbled is GC_UNKNOWN. */
struct gc_time stamps_read(const char *line, const char *bracket, int64_t *id);
