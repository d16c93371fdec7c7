/* Builds collections from phases, the messages of unified logging that read
 *
 *     NAME [(REMARK)…] [BEFORE->AFTER(CAPACITY)] [DURATION]
 *
 * and that come once, when the phase ends, or also without figures when it starts. */
#pragma once

#include "collectors/readers/gclog/parser.h"

struct phase_type;

/* The phase that *at names, or NULL if it is none that bears on a collection's record. */
const struct phase_type *phases_scan_name(const char **at);

/* Reads the rest of the message at parser->now. `generation` is ZGC's 'y', 'Y' or 'O', or NUL.
 * Returns what it left unread. */
const char *phases_read(struct parser *parser, const struct phase_type *type, int64_t id,
                        char generation, const char *rest);
