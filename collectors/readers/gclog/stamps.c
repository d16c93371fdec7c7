/* JDK 8's threads write to the log without a lock, so stamps come doubled ("1.5: 1.5: [") or run
 * together ("1.5001.500: : ["). The first kind is read; the second is not guessed at. */
#include "collectors/readers/gclog/stamps.h"

#include "base/units.h"
#include "collectors/readers/gclog/scan.h"

#define STAMP_LIMIT 6
#define DATE_BYTES 28
#define DIGITS_LIMIT 20

static const char *before_digits(const char *line, const char *end)
{
    const char *at = end;
    while (at > line && is_digit(at[-1]) && end - at < DIGITS_LIMIT)
        at--;
    return at;
}

static bool is_decimal_mark(char c)
{
    return c == '.' || c == ',';
}

/* Each returns where its stamp starts, or NULL if the text before `end` is no such stamp. */
static const char *read_date(const char *line, const char *end, int64_t *epoch_ns)
{
    if (end - line < DATE_BYTES)
        return NULL;
    const char *at = end - DATE_BYTES;
    return scan_date(&at, epoch_ns) && at == end ? end - DATE_BYTES : NULL;
}

static const char *read_uptime(const char *line, const char *end, int64_t *uptime_ns)
{
    const char *fraction = before_digits(line, end);
    if (end - fraction != 3 || fraction == line || !is_decimal_mark(fraction[-1]))
        return NULL;
    const char *start = before_digits(line, fraction - 1), *at = start;
    bool run_together = start - line >= 2 && is_digit(start[-2]) &&
                        (is_decimal_mark(start[-1]) || strchr(":+-", start[-1]));
    return !run_together && scan_decimal(&at, NS_PER_SECOND, uptime_ns) ? start : NULL;
}

static const char *read_id(const char *line, const char *end, int64_t *id)
{
    const char *start = before_digits(line, end), *at = start;
    return start > line && start[-1] == '#' && scan_integer(&at, id) ? start - 1 : NULL;
}

struct gc_time stamps_read(const char *line, const char *bracket, int64_t *id)
{
    struct gc_time time = GC_NO_TIME;
    *id = GC_UNKNOWN;
    const char *at = bracket;
    for (int i = 0; i < STAMP_LIMIT && at && at - line >= 2 && starts_with(at - 2, ": "); i++) {
        const char *end = at - 2;
        int64_t value;
        if ((at = read_uptime(line, end, &value)))
            time.uptime_ns = value;
        else if ((at = read_date(line, end, &value)))
            time.epoch_ns = value;
        else if ((at = read_id(line, end, &value)))
            *id = value;
        else if (end > line && end[-1] == ' ')
            at = end;
        /* The date is the JVM's first stamp. Anything before it is a container's. */
        if (time.epoch_ns != GC_UNKNOWN)
            break;
    }
    return time;
}
