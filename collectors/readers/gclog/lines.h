/* Cuts bytes into lines, less what a terminal, a container or a log shipper added. Bytes may be cut
 * anywhere. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LINES_CHUNK_BYTES (64 << 10)
#define SENDER_BYTES 256

struct log_line {
    const char *text; /* ends with NUL */
    size_t length;
    int64_t number;
    const char *sender; /* the host or pod that its JSON record names, or NULL */
};

struct line_sink {
    void (*take)(void *context, const struct log_line *line);
    void *context;
};

struct lines {
    struct line_sink sink;
    bool in_arrays; /* the bytes are JSON, whose arrays hold one record in each element */
    int64_t number, too_long_count, first_too_long;

    bool after_carriage_return, in_escape, too_long;
    char *held; /* a line that is unfinished, or that had bytes taken out */
    size_t held_size, capacity;
    struct {
        int64_t depth, array_depth; /* the latter is 0 outside an array */
        bool in_string, escaped;
    } json;
    char chunk[LINES_CHUNK_BYTES + 1];
};

struct lines *lines_create(struct line_sink sink, bool in_arrays);
void lines_feed(struct lines *lines, const void *bytes, size_t size);
/* The same for bytes that the caller has put in `chunk`. */
void lines_feed_chunk(struct lines *lines, size_t size);
/* Gives a last line that lacks its end. */
void lines_finish(struct lines *lines);
void lines_destroy(struct lines *lines);

/* Gives the lines in a record of JSON. False if it is no JSON, or has no key that holds lines. */
bool records_unwrap(const struct log_line *record, struct line_sink sink);
