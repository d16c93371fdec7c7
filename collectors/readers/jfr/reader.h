/* Reads a recording one chunk at a time, so memory follows the largest chunk and not the file.
 *
 *     while (jfr_reader_next(reader, &chunk, err) && chunk) {
 *         ... set `wanted` on some of chunk->metadata.types ...
 *         while (jfr_next_event(chunk, &event))
 *             ... jfr_get(jfr_event_value(&event), "cause") ...
 *     }
 *
 * A chunk that its JVM never finished is read as far as it can be, and leaves a note on what is
 * missing. Damage is an error, which comes after all that could be read before it. */
#pragma once

#include "base/input.h"
#include "base/words.h"
#include "collectors/readers/jfr/chunk.h"

#define JFR_MOST_CHUNK_BYTES ((size_t)2 << 30)
#define JFR_MOST_NOTES 100

/* Whether these first bytes of a file are those of a recording, of any version. */
bool jfr_recognises(const unsigned char *head, size_t size);

struct jfr_reader;

/* Reads the input's current member, and adds its notes to `missing`. Both must outlive it. */
struct jfr_reader *jfr_reader_create(struct input *input, struct words *missing);
void jfr_reader_destroy(struct jfr_reader *reader);

/* Ends the previous chunk, and gives the next or NULL after the last. An error gives the file, the
 * byte offset and the cause, also for damage met while decoding the previous chunk. */
bool jfr_reader_next(struct jfr_reader *reader, struct jfr_chunk **chunk, struct error *err);

/* That loop, for callers that need no more control. `visit` returns false to stop with an error. */
typedef bool jfr_visitor(struct jfr_chunk *chunk, void *context, struct error *err);
bool jfr_read(struct input *input, jfr_visitor *visit, void *context, struct words *missing,
              struct error *err);
