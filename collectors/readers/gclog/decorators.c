#include "collectors/readers/gclog/decorators.h"

#include "base/memory.h"
#include "base/units.h"

#define DECORATOR_LIMIT 16 /* HotSpot has 12 */
#define DECORATOR_BYTES 96
/* timemillis and uptimemillis look alike. No JVM has been up for 20 years. */
#define SMALLEST_EPOCH_MS 631152000000LL

static const char *end_of_decorators(const char *line, const char *message)
{
    while (message > line && message[-1] == ' ')
        message--;
    return message;
}

/* Reads the decorator that ends at *end, less its padding, and moves *end to before it. */
static inline bool previous(const char *line, const char **end, struct span *inside)
{
    if (*end == line || (*end)[-1] != ']')
        return false;
    const char *close = *end - 1;
    size_t reach = close - line < DECORATOR_BYTES ? (size_t)(close - line) : DECORATOR_BYTES;
    const char *open = scan_last_of(close - reach, '[', reach);
    if (!open)
        return false;
    while (close[-1] == ' ')
        close--;
    *inside = (struct span){open + 1, (size_t)(close - open - 1)};
    *end = open;
    return true;
}

static inline enum tags tags_of(struct span text)
{
    if (span_is(text, "gc"))
        return TAGS_GC;
    if (!starts_with(text.text, "gc,"))
        return TAGS_NONE;
    return span_is(text, "gc,start") || span_is(text, "gc,phases") ? TAGS_PHASES : TAGS_DETAIL;
}

enum tags decorators_tags(const char *line, const char *message)
{
    const char *end = end_of_decorators(line, message);
    struct span last;
    return previous(line, &end, &last) ? tags_of(last) : TAGS_NONE;
}

bool decorators_verbose(const char *line, const char *message)
{
    const char *end = end_of_decorators(line, message);
    struct span text;
    for (int i = 0; i < 2 && previous(line, &end, &text); i++) {
        if (span_is(text, "debug") || span_is(text, "trace"))
            return true;
    }
    return false;
}

/* Going backwards, uptimenanos comes before timenanos, and the first clock of each sort stays. */
static bool read_time(struct span text, struct gc_time *time)
{
    const char *at = text.text, *end = at + text.length;
    int64_t value = 0;
    if (!is_digit(*at))
        return false;
    bool epoch = false;
    if (text.length > 20 && scan_date(&at, &value)) {
        epoch = true;
    } else if (end[-1] != 's') {
        return false;
    } else if (end[-2] == 'n') {
        if (!scan_integer(&at, &value) || !scan_text(&at, "ns"))
            return false;
    } else if (scan_duration(&at, &value)) {
        epoch = end[-2] == 'm' && value >= SMALLEST_EPOCH_MS * NS_PER_MS;
    }
    if (at != end)
        return false;
    int64_t *clock = epoch ? &time->epoch_ns : &time->uptime_ns;
    /* A lone nanosecond clock may be timenanos, whose zero is arbitrary: any other uptime wins. */
    if (*clock == GC_UNKNOWN || (!epoch && end[-2] != 'n'))
        *clock = value;
    return true;
}

struct gc_time decorators_time(const char *line, const char *message)
{
    struct gc_time time = GC_NO_TIME;
    const char *end = end_of_decorators(line, message);
    struct span text;
    for (int i = 0; i < DECORATOR_LIMIT && previous(line, &end, &text); i++)
        read_time(text, &time);
    return time;
}

bool decorators_is_common(struct span text)
{
    static const char *const words[] = {"trace", "debug", "info", "warning", "error", "safepoint"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (span_is(text, words[i]))
            return true;
    }
    return text.length >= 2 &&
           (tags_of(text) != TAGS_NONE || starts_with(text.text, "safepoint,") ||
            read_time(text, &GC_NO_TIME));
}

const char *decorators_find_message(const char *line)
{
    for (const char *close = strchr(line, ']'); close; close = strchr(close + 1, ']')) {
        const char *end = close + 1;
        struct span text;
        if (close[1] == ' ' && previous(line, &end, &text) && decorators_is_common(text))
            return close + 2;
    }
    return NULL;
}
