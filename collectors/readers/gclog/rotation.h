/* Joins the parts of collections that rotation put in two files. Unified logging rotates at any
 * line, and the files' names wrap around, so parts are matched by id and time once all are in. */
#pragma once

#include "collectors/readers/gclog/reader.h"

/* A file has at most eight parts, and most have one or two. */
#define ROTATION_PART_LIMIT 4096

struct rotation_part;

/* Zero is the empty set. */
struct rotation {
    struct rotation_part *parts;
    struct gclog_leftover *leftovers;
    size_t part_count, leftover_count;
};

/* Keeps a copy if another file may hold more of the collection. Past the limit it keeps none. */
bool rotation_hold(struct rotation *rotation, const struct gclog_collection *collection,
                   size_t file_index);
void rotation_add_leftover(struct rotation *rotation, const struct gclog_leftover *leftover);

/* Gives the listener what was held, joined, and empties the set. */
void rotation_release(struct rotation *rotation, struct gclog_listener listener);
