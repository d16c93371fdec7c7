/* Cuts bytes into lines and hands each to the parsers, less what a terminal or a container added.
 */
#include "collectors/readers/gclog/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "collectors/readers/gclog/parser.h"

#define CHUNK_BYTES (64 << 10)
#define ESCAPE '\033'

struct gclog_reader {
    struct parser parser;
    bool after_carriage_return, in_escape, too_long;
    char *line; /* one that is unfinished, or that had bytes taken out */
    size_t held, capacity;
    char chunk[CHUNK_BYTES + 1];
};

struct gclog_reader *gclog_reader_create(struct gclog_listener listener)
{
    struct gclog_reader *reader = memory_resize(NULL, 1, sizeof *reader);
    memset(reader, 0, offsetof(struct gclog_reader, chunk));
    parser_init(&reader->parser, listener);
    return reader;
}

void gclog_reader_destroy(struct gclog_reader *reader)
{
    if (reader)
        free(reader->line);
    free(reader);
}

const struct gclog_facts *gclog_reader_facts(const struct gclog_reader *reader)
{
    return &reader->parser.facts;
}

static void read_text(struct parser *parser, const char *text, size_t length)
{
    parser->line = text;
    parser->line_length = length;
    if (unified_read(parser) || legacy_read(parser) || notices_read(parser))
        parser->facts.gc_lines++;
}

/* Docker's json-file driver, journald and log shippers put each line in a JSON object. */
static bool read_wrapped(struct parser *parser, const char *line)
{
    static const char *const keys[] = {"log", "message", "MESSAGE", "textPayload"};
    json_t *object = json_loads(line, 0, NULL);
    const char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(keys) && !text; i++)
        text = json_string_value(json_object_get(object, keys[i]));
    bool wrapped = text != NULL;
    if (wrapped) {
        char *lines = text_copy(text), *rest;
        for (char *part = strtok_r(lines, "\r\n", &rest); part;
             part = strtok_r(NULL, "\r\n", &rest))
            read_text(parser, part, strlen(part));
        free(lines);
    }
    json_decref(object);
    return wrapped;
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

static void read_line(struct gclog_reader *reader, char *line, size_t length)
{
    length = restore_spaces(line, length);
    line[length] = '\0';
    reader->parser.line_number++;
    if (reader->too_long && reader->parser.facts.lines_too_long++ == 0)
        reader->parser.facts.first_line_too_long = reader->parser.line_number;
    if (length && !(line[0] == '{' && line[1] == '"' && read_wrapped(&reader->parser, line)))
        read_text(&reader->parser, line, length);
    reader->held = 0;
    reader->too_long = false;
}

static void hold(struct gclog_reader *reader, const char *text, size_t length)
{
    if (length > GCLOG_LINE_BYTES - reader->held) {
        length = GCLOG_LINE_BYTES - reader->held;
        reader->too_long = true;
    }
    if (reader->held + length >= reader->capacity) {
        reader->capacity = 2 * (reader->held + length) + 1;
        reader->line = memory_resize(reader->line, reader->capacity, 1);
    }
    memcpy(reader->line + reader->held, text, length);
    reader->held += length;
}

/* A colour is ESC [ DIGITS ; DIGITS m. */
static char *skip_escape(struct gclog_reader *reader, char *at, const char *end)
{
    at += strspn(at, "[0123456789;");
    if (at == end)
        return at;
    reader->in_escape = false;
    return *at == 'm' || *at == 'K' ? at + 1 : at;
}

/* NUL bytes are dropped: logrotate's copytruncate leaves a run of them before the first line. That
 * also turns the UTF-16 of PowerShell's redirection into the ASCII that a log is made of. */
static void read_chunk(struct gclog_reader *reader, size_t size)
{
    char *at = reader->chunk, *end = at + size;
    *end = '\0';
    while (at < end) {
        if (reader->in_escape)
            at = skip_escape(reader, at, end);
        size_t length = *at ? strcspn(at, "\n\r\033") : 0;
        char stop = at[length];
        if (length)
            reader->after_carriage_return = false;
        if (stop != '\n' && stop != '\r') {
            hold(reader, at, length);
            reader->in_escape |= stop == ESCAPE;
        } else if (stop == '\n' && reader->after_carriage_return) {
            reader->after_carriage_return = false;
        } else {
            reader->after_carriage_return = stop == '\r';
            if (reader->held) {
                hold(reader, at, length);
                read_line(reader, reader->line, reader->held);
            } else {
                read_line(reader, at, length);
            }
        }
        if (at + length == end)
            break;
        at += length + 1;
    }
}

void gclog_reader_feed(struct gclog_reader *reader, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += CHUNK_BYTES) {
        size_t count = size - done < CHUNK_BYTES ? size - done : CHUNK_BYTES;
        memcpy(reader->chunk, (const char *)bytes + done, count);
        read_chunk(reader, count);
    }
}

void gclog_reader_finish(struct gclog_reader *reader)
{
    if (reader->held)
        read_line(reader, reader->line, reader->held);
    parser_finish(&reader->parser);
}

bool gclog_read(struct input *input, struct gclog_listener listener, struct gclog_facts *facts,
                struct error *err)
{
    struct gclog_reader *reader = gclog_reader_create(listener);
    size_t got;
    bool readable;
    while ((readable = input_read(input, reader->chunk, CHUNK_BYTES, &got, err)) && got)
        read_chunk(reader, got);
    gclog_reader_finish(reader);
    *facts = reader->parser.facts;
    gclog_reader_destroy(reader);
    return readable;
}
