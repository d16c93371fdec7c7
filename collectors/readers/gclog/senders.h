/* Tells which JVM wrote a line, by the name that a container's prefix or the hostname decorator
 * gives it. The first GC line shows where in a line that name is. */
#pragma once

#include "collectors/readers/gclog/lines.h"

/* Zero knows nothing yet. */
struct senders {
    bool learnt;
    int prefix_words;    /* before the JVM's own text; 0 if none of them is a name */
    unsigned decorators; /* a bit for each one that names the JVM */
};

/* Does nothing if the line does not show where the JVM's text starts. */
void senders_learn(struct senders *senders, const char *line);
/* Writes the name, which may be empty. True if the JVM's text starts where it was learnt to. */
bool senders_name(const struct senders *senders, const char *line, char name[static SENDER_BYTES]);
