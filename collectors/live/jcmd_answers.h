/* Figures in what HotSpot answers to jcmd. Each is NaN if the answer has none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Of GC.heap_info: the addresses of the heap. ZGC names none, and gives an empty range. */
bool jcmd_heap_range(const char *answer, uint64_t *from, uint64_t *to);
/* Of GC.class_histogram. */
double jcmd_histogram_bytes(const char *answer);
/* Of Compiler.codecache. */
double jcmd_code_cache_bytes(const char *answer);
/* Of VM.native_memory in KB: a category, or with NULL all. */
double jcmd_committed_bytes(const char *answer, const char *category);
