/* A pprof file in memory. */
#pragma once

#include <jansson.h>
#include <pprof.pb-c.h>

#include "base/input.h"

#define PPROF_MOST_BYTES (256 << 20)

/* Whether these first bytes are the fields of a profile. The format has no magic number. */
bool pprof_recognises(const unsigned char *head, size_t size);

/* Every sample has one value for each sample type. Free it with pprof__profile__free_unpacked. */
Pprof__Profile *pprof_load(struct input *input, struct error *err);

/* An entry of the string table, cut to `most` bytes, which the caller frees; empty if there is
 * none.
 */
char *pprof_text(const Pprof__Profile *file, int64_t index, size_t most);

/* What `tare inspect` reports. */
json_t *pprof_summarise(const Pprof__Profile *file);
