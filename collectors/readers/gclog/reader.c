#include "collectors/readers/gclog/reader.h"

#include <stdlib.h>

#include "base/memory.h"
#include "collectors/readers/gclog/parser.h"

struct gclog_reader {
    struct lines *lines;
    struct parser parser;
};

static void take_line(void *parser, const struct log_line *line)
{
    parser_read(parser, line);
}

struct gclog_reader *gclog_reader_create(struct gclog_listener listener)
{
    struct gclog_reader *reader = memory_new(1, sizeof *reader);
    reader->lines = lines_create((struct line_sink){take_line, &reader->parser}, false);
    parser_init(&reader->parser, listener);
    return reader;
}

void gclog_reader_destroy(struct gclog_reader *reader)
{
    if (reader)
        lines_destroy(reader->lines);
    free(reader);
}

const struct gclog_facts *gclog_reader_facts(const struct gclog_reader *reader)
{
    return &reader->parser.facts;
}

void gclog_reader_feed(struct gclog_reader *reader, const void *bytes, size_t size)
{
    lines_feed(reader->lines, bytes, size);
}

void gclog_reader_finish(struct gclog_reader *reader)
{
    lines_finish(reader->lines);
    parser_finish(&reader->parser, reader->lines);
}

bool gclog_read(struct input *input, struct gclog_listener listener, struct gclog_facts *facts,
                struct error *err)
{
    struct gclog_reader *reader = gclog_reader_create(listener);
    size_t got;
    bool readable;
    while ((readable = input_read(input, reader->lines->chunk, LINES_CHUNK_BYTES, &got, err)) &&
           got)
        lines_feed_chunk(reader->lines, got);
    gclog_reader_finish(reader);
    *facts = reader->parser.facts;
    gclog_reader_destroy(reader);
    return readable;
}
