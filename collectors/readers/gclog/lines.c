#include "collectors/readers/gclog/lines.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "collectors/readers/gclog/reader.h"

#define ESCAPE '\033'

struct lines *lines_create(struct line_sink sink, bool in_arrays)
{
    struct lines *lines = memory_resize(NULL, 1, sizeof *lines);
    memset(lines, 0, offsetof(struct lines, chunk));
    lines->sink = sink;
    lines->in_arrays = in_arrays;
    return lines;
}

void lines_destroy(struct lines *lines)
{
    free(lines->held);
    free(lines);
}

/* A log that was pasted through a ticket or a mail comes back with no-break spaces. */
static size_t restore_spaces(char *line, size_t length)
{
    char *to = memchr(line, '\xc2', length), *end = line + length;
    if (!to)
        return length;
    for (const char *from = to; from < end; from++) {
        bool no_break = from[0] == '\xc2' && from + 1 < end && from[1] == '\xa0';
        *to++ = (char)(no_break ? ' ' : *from);
        from += no_break;
    }
    return (size_t)(to - line);
}

static inline void give(struct lines *lines, char *text, size_t length, int64_t number)
{
    text[length] = '\0';
    struct log_line line = {text, length, number};
    bool is_json = lines->in_arrays || (text[0] == '{' && text[1] == '"') ||
                   (text[0] == '[' && text[1] == '{');
    if (length && !(is_json && records_unwrap(&line, lines->sink)))
        lines->sink.take(lines->sink.context, &line);
}

static void give_held(struct lines *lines, int64_t number)
{
    if (lines->too_long && lines->too_long_count++ == 0)
        lines->first_too_long = number;
    give(lines, lines->held, restore_spaces(lines->held, lines->held_size), number);
    lines->held_size = 0;
    lines->too_long = false;
}

static void hold(struct lines *lines, const char *text, size_t length)
{
    if (length > GCLOG_LINE_BYTES - lines->held_size) {
        length = GCLOG_LINE_BYTES - lines->held_size;
        lines->too_long = true;
    }
    if (lines->held_size + length >= lines->capacity) {
        lines->capacity = 2 * (lines->held_size + length) + 1;
        lines->held = memory_resize(lines->held, lines->capacity, 1);
    }
    memcpy(lines->held + lines->held_size, text, length);
    lines->held_size += length;
}

/* A colour is ESC [ DIGITS ; DIGITS m. */
static char *skip_escape(struct lines *lines, char *at, const char *end)
{
    at += strspn(at, "[0123456789;");
    if (at == end)
        return at;
    lines->in_escape = false;
    return *at == 'm' || *at == 'K' ? at + 1 : at;
}

/* NUL bytes are dropped: logrotate's copytruncate leaves a run of them before the first line. That
 * also turns the UTF-16 of PowerShell's redirection into the ASCII that a log is made of. */
static void cut_carefully(struct lines *lines, char *at, char *end)
{
    while (at < end) {
        if (lines->in_escape)
            at = skip_escape(lines, at, end);
        size_t length = *at ? strcspn(at, "\n\r\033") : 0;
        char stop = at[length];
        if (length)
            lines->after_carriage_return = false;
        if (stop != '\n' && stop != '\r') {
            hold(lines, at, length);
            lines->in_escape |= stop == ESCAPE;
        } else if (stop == '\n' && lines->after_carriage_return) {
            lines->after_carriage_return = false;
        } else {
            lines->after_carriage_return = stop == '\r';
            if (lines->held_size) {
                hold(lines, at, length);
                give_held(lines, ++lines->number);
            } else {
                give(lines, at, restore_spaces(at, length), ++lines->number);
            }
        }
        if (at + length == end)
            break;
        at += length + 1;
    }
}

static void cut_plainly(struct lines *lines, char *at, char *end)
{
    for (char *stop; (stop = memchr(at, '\n', (size_t)(end - at))); at = stop + 1) {
        if (lines->held_size) {
            hold(lines, at, (size_t)(stop - at));
            give_held(lines, ++lines->number);
        } else {
            give(lines, at, (size_t)(stop - at), ++lines->number);
        }
    }
    hold(lines, at, (size_t)(end - at));
}

/* An export can be one array of gigabytes, which jansson would read whole. So this only finds where
 * each element of the outermost arrays begins and ends. */
static void cut_elements(struct lines *lines, const char *at, const char *end)
{
    for (; at < end; at++) {
        char c = *at;
        if (!c)
            continue;
        lines->number += c == '\n';
        bool was_inside = lines->json.in_string || lines->json.depth > lines->json.array_depth;
        if (lines->json.in_string) {
            lines->json.in_string = c != '\n' && (c != '"' || lines->json.escaped);
            lines->json.escaped = c == '\\' && !lines->json.escaped;
        } else if (c == '"') {
            lines->json.in_string = true;
        } else if (c == '{' || c == '[') {
            lines->json.depth++;
            if (c == '[' && !lines->json.array_depth)
                lines->json.array_depth = lines->json.depth;
        } else if ((c == '}' || c == ']') && lines->json.depth &&
                   lines->json.depth-- == lines->json.array_depth) {
            lines->json.array_depth = 0;
        }
        bool inside = lines->json.in_string || lines->json.depth > lines->json.array_depth;
        if (!lines->json.array_depth || !(inside || (was_inside && lines->held_size)))
            continue;
        hold(lines, c == '\n' ? " " : at, 1);
        if (!inside)
            give_held(lines, lines->number + 1);
    }
}

void lines_feed_chunk(struct lines *lines, size_t size)
{
    char *at = lines->chunk, *end = at + size;
    *end = '\0';
    if (lines->in_arrays)
        cut_elements(lines, at, end);
    else if (lines->in_escape || lines->after_carriage_return || memchr(at, '\r', size) ||
             memchr(at, '\0', size) || memchr(at, ESCAPE, size) || memchr(at, '\xc2', size))
        cut_carefully(lines, at, end);
    else
        cut_plainly(lines, at, end);
}

void lines_feed(struct lines *lines, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += LINES_CHUNK_BYTES) {
        size_t count = size - done < LINES_CHUNK_BYTES ? size - done : LINES_CHUNK_BYTES;
        memcpy(lines->chunk, (const char *)bytes + done, count);
        lines_feed_chunk(lines, count);
    }
}

void lines_finish(struct lines *lines)
{
    if (lines->held_size)
        give_held(lines, ++lines->number);
}
