/* The lines of the file that tare's agent writes; docs/agent.md describes them. */
#pragma once

#include <stdint.h>

#include "base/input.h"
#include "base/profile_type.h"

#define JOURNAL_MAGIC "tare-profile "
#define JOURNAL_MOST_NUMBERS 2048

enum journal_record {
    JOURNAL_NAME,
    JOURNAL_STACK,
    JOURNAL_END,
    JOURNAL_START,
    JOURNAL_TYPE, /* from here on, each names a type of profile */
    JOURNAL_SAMPLE,
    JOURNAL_ROW,
    JOURNAL_CAPTURE,
    JOURNAL_SEEN,
    JOURNAL_LOST,
    JOURNAL_RECORD_COUNT
};

struct journal_line {
    enum journal_record record;
    enum profile_kind kind;
    const char *text; /* of a name */
    size_t count;     /* as many as its record should have; none is negative */
    int64_t numbers[JOURNAL_MOST_NUMBERS];
};

/* `visit` returns false for a line that makes no sense. An unfinished last line is passed over. */
typedef bool journal_visitor(const struct journal_line *line, void *context);
bool journal_read(struct input *input, journal_visitor *visit, void *context, struct error *err);
