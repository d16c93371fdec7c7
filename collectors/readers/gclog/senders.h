/* Tells which JVM wrote a line, by the name that a container's prefix or the hostname decorator
 * gives it. The first GC line shows where in a line that name is. */
#pragma once

#include <string.h>

#include "collectors/readers/gclog/lines.h"

/* Zero knows nothing yet. */
struct senders {
    bool learnt;
    int prefix_words;    /* before the JVM's own text; 0 if none of them is a name */
    unsigned decorators; /* a bit for each one that names the JVM */
};

/* The part of a line from before its name to after it, which tells later lines without a search. */
struct sender_mark {
    size_t offset, length; /* the length is 0 if there is none */
    char text[SENDER_BYTES];
};

static inline bool senders_has_mark(const struct sender_mark *mark, const struct log_line *line)
{
    return mark->length && mark->offset + mark->length <= line->length &&
           memcmp(line->text + mark->offset, mark->text, mark->length) == 0;
}

/* Does nothing if the line does not show where the JVM's text starts. */
void senders_learn(struct senders *senders, const char *line);
/* Writes the name, which may be empty. True if the JVM's text starts where it was learnt to. */
bool senders_name(const struct senders *senders, const char *line, char name[static SENDER_BYTES],
                  struct sender_mark *mark);
