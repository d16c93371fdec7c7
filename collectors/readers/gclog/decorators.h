/* The bracketed fields before a message of unified logging, in any selection. They are read
 * backwards from the message, so that whatever else precedes them on the line does not matter. */
#pragma once

#include "collectors/readers/gclog/scan.h"

enum tags {
    TAGS_NONE,   /* the log leaves them out */
    TAGS_GC,     /* exactly "gc" */
    TAGS_PHASES, /* the other sets under which pauses are logged */
    TAGS_DETAIL, /* any other set that starts with gc */
};

enum tags decorators_tags(const char *line, const char *message);
/* Whether the level is debug or trace. */
bool decorators_verbose(const char *line, const char *message);
struct gc_time decorators_time(const char *line, const char *message);

/* Whether the text inside a decorator is a time, a level or the tags of a GC log. */
bool decorators_is_common(struct span text);

/* Where the message starts on a line with a gc tag, a level or a time; otherwise NULL. */
const char *decorators_find_message(const char *line);
