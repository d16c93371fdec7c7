/* FNV-1a, without the carriage returns that a checkout may add. It tells a change, not a forgery.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define HASH_START 0xcbf29ce484222325U

/* NULL counts as empty. */
void hash_add_text(uint64_t *hash, const char *text);
/* False if it cannot be opened. */
bool hash_add_file(uint64_t *hash, const char *path);
