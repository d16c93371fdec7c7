/* Streams the bytes of a file, a pipe or a block of memory, unpacking gzip, bzip2, xz, lz4, zstd
 * and zip on the way, and tar if the name says so. An input is a sequence of members: one for a
 * plain or compressed file, one per file in an archive. A member named *.gz or the like is unpacked
 * in turn.
 *
 *     while (input_next(input, &found, err) && found)
 *         ... input_peek to tell the kind, then input_read until it gives 0 bytes ...
 *
 * Errors are EXIT_BAD_INPUT and start with the member's name. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* Past the first INPUT_FREE_BYTES, an input may unpack to this many times its own size. Recordings
 * and logs compress by 3 to 50. */
#define INPUT_EXPANSION_LIMIT 200
#define INPUT_FREE_BYTES (64 << 20)
#define INPUT_PEEK_BYTES (1 << 20)

struct input;

/* "-" is standard input. NULL on failure. */
struct input *input_open(const char *path, struct error *err);
/* `bytes` must outlive the input. NULL on failure. */
struct input *input_from_memory(const char *name, const void *bytes, size_t size,
                                struct error *err);
/* Accepts NULL. */
void input_close(struct input *input);

/* Moves to the next member, or to the first one; *found is false after the last. An empty file has
 * one empty member. Folders, links and macOS's resource forks are passed over. */
bool input_next(struct input *input, bool *found, struct error *err);

/* The path, or "PATH:MEMBER" inside an archive. Valid until input_next. */
const char *input_name(const struct input *input);

/* The member's first INPUT_PEEK_BYTES, or all of a shorter one, which input_read still delivers.
 * Call it before the member's first read. Valid until input_next. */
bool input_peek(struct input *input, const unsigned char **bytes, size_t *size, struct error *err);

/* Fills the buffer, and gives fewer bytes only at the member's end or just before damage: what
 * could be unpacked comes first, and the call after that fails. So read until *got is 0. */
bool input_read(struct input *input, void *buffer, size_t size, size_t *got, struct error *err);

/* Whether it ends in one of these, which have spaces between them, in any letter case. */
bool input_name_ends_in(const char *name, const char *suffixes);
