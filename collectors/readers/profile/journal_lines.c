#include "collectors/readers/profile/journal_lines.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define LONGEST_LINE (64 << 10)

static const struct {
    const char *word;
    size_t numbers;
} records[JOURNAL_RECORD_COUNT] = {{"name", 0}, {"stack", 0},  {"end", 0}, {"start", 1},
                                   {"type", 4}, {"sample", 6}, {"row", 6}, {"capture", 1},
                                   {"seen", 1}, {"lost", 2}};

static bool parse(char *text, struct journal_line *line)
{
    const char *word = strsep(&text, " ");
    for (line->record = 0; strcmp(word, records[line->record].word) != 0;)
        if (++line->record == JOURNAL_RECORD_COUNT)
            return false;
    line->text = text;
    if (line->record == JOURNAL_NAME)
        return text != NULL;
    line->kind = line->record >= JOURNAL_TYPE ? profile_kind_named(strsep(&text, " ")) : 0;
    for (line->count = 0; text && *text; line->count++) {
        char *end;
        if (line->count == JOURNAL_MOST_NUMBERS)
            return false;
        line->numbers[line->count] = strtoll(text, &end, 10);
        if (end == text || line->numbers[line->count] < 0)
            return false;
        text = end;
    }
    return line->kind != PROFILE_KIND_COUNT &&
           (line->record == JOURNAL_STACK || line->count == records[line->record].numbers);
}

bool journal_read(struct input *input, journal_visitor *visit, void *context, struct error *err)
{
    struct journal_line line;
    char *buffer = memory_new(LONGEST_LINE, 1);
    size_t held = 0, got, number = 1;
    bool ok = true, readable = true;
    while (ok && (readable = input_read(input, buffer + held, LONGEST_LINE - held, &got, err)) &&
           got) {
        char *start = buffer, *limit = buffer + held + got;
        for (char *end; ok && (end = memchr(start, '\n', limit - start)); start = end + 1) {
            end[end > start && end[-1] == '\r' ? -1 : 0] = '\0';
            ok = number == 1 ? strcmp(start, JOURNAL_MAGIC "1") == 0
                             : parse(start, &line) && visit(&line, context);
            number += ok;
        }
        held = limit - start;
        memmove(buffer, start, held);
        ok = ok && held < LONGEST_LINE;
    }
    free(buffer);
    return readable && (ok || error_input(err,
                                          "%s, line %zu: the file is damaged there, or is from a "
                                          "newer tare; record it again",
                                          input_name(input), number));
}
