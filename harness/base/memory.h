/* Allocation that cannot fail: out of memory ends the program. Never size one by unchecked input.
 */
#pragma once

#include <stddef.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns `items` with room for one more than `count`, in amortised constant time. The capacity is
 * implied by the count, so the array must only ever have grown through this function. */
void *memory_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* The caller frees both. A copy of NULL is NULL. */
char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
