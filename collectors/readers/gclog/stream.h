/* Reads a saved log as users bring it: exported as JSON, newest first, or with the lines of several
 * JVMs in one stream. A trial on its first bytes tells which. */
#pragma once

#include "collectors/readers/gclog/reader.h"

#define GCLOG_JVM_LIMIT 256

struct gclog_audience {
    /* At a JVM's first line. Its name is "" if the lines have none. */
    struct gclog_listener (*meet)(void *context, const char *name);
    /* After its last, with the context of its listener. */
    void (*part)(void *jvm_context, const struct gclog_facts *facts);
    void *context;
};

/* Reads the input's current member. On failure, the audience has all that came before the damage.
 */
bool gclog_read_stream(struct input *input, struct gclog_audience audience, struct error *err);

/* Whether these first bytes hold a line of a GC log. */
bool gclog_stream_has_lines(const unsigned char *head, size_t size);
