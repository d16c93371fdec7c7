/* Reads how long each safepoint stopped the program, in the three forms that HotSpot has had. */
#include "base/units.h"
#include "collectors/readers/gclog/decorators.h"
#include "collectors/readers/gclog/parser.h"
#include "collectors/readers/gclog/stamps.h"

#define TABLE_COLUMN_LIMIT 6

static void tell_stop(struct parser *parser, struct gc_sign *sign)
{
    parser->facts.stops++;
    sign->name = parser->operation;
    parser_see_time(parser, &parser->last_stop, sign->end);
    parser_tell(parser, sign);
    parser->operation[0] = '\0';
}

bool safepoints_read_operation(struct parser *parser, const char *at)
{
    span_copy((struct span){at, strcspn(at, " \\\",")}, parser->operation,
              sizeof parser->operation);
    return true;
}

/* "0.0001772 seconds, Stopping threads took: 0.0000390 seconds", whose second half is from 7u60. */
bool safepoints_read_total(struct parser *parser, const char *at)
{
    const char *message = at - strlen(STOPPED_PREFIX);
    struct gc_sign sign = gc_sign_of(GC_STOP, decorators_time(parser->line, message), 0, 0);
    bool is_unified = sign.end.uptime_ns != GC_UNKNOWN || sign.end.epoch_ns != GC_UNKNOWN;
    if (!is_unified)
        sign.end = stamps_read(parser->line, message, &(int64_t){0});
    if (!parser->facts.format)
        parser->facts.format = is_unified ? "unified" : "legacy";
    if (!scan_decimal(&at, NS_PER_SECOND, &sign.duration_ns) || !scan_text(&at, " seconds")) {
        parser_not_understood(parser, WHY_DAMAGED);
        return true;
    }
    if (scan_text(&at, ", Stopping threads took: "))
        scan_decimal(&at, NS_PER_SECOND, &sign.reach_ns);
    tell_stop(parser, &sign);
    return true;
}

/* "\"NAME\", Time since last: N ns, Reaching safepoint: N ns, …, Total: N ns", from JDK 13. A CSV
 * file doubles its quotes. */
bool safepoints_read_named(struct parser *parser, const char *at)
{
    const char *message = at - strlen("Safepoint "), *name = at + strspn(at, "\\\"");
    if (name == at || !(at = strchr(name, ',')) || !scan_text(&at, ", Time since last: "))
        return false;
    struct gc_sign sign =
        gc_sign_of(GC_STOP, decorators_time(parser->line, message), GC_UNKNOWN, 0);
    while (sign.duration_ns == GC_UNKNOWN && (at = strchr(at + (*at != '\0'), ','))) {
        int64_t ns, *field = scan_text(&at, ", Reaching safepoint: ") ? &sign.reach_ns
                             : scan_text(&at, ", Total: ")            ? &sign.duration_ns
                                                                      : NULL;
        if (field && scan_integer(&at, &ns) && starts_with(at, " ns"))
            *field = ns;
    }
    if (!parser->facts.format)
        parser->facts.format = "unified";
    safepoints_read_operation(parser, name);
    if (sign.duration_ns == GC_UNKNOWN)
        parser_not_understood(parser, WHY_DAMAGED);
    else
        tell_stop(parser, &sign);
    return true;
}

/* "[ 10 0 0 ]" gives 3. */
static size_t scan_columns(const char **at, int64_t values[static TABLE_COLUMN_LIMIT])
{
    size_t count = 0;
    scan_spaces(at);
    if (!scan_text(at, "["))
        return 0;
    for (scan_spaces(at); count < TABLE_COLUMN_LIMIT && scan_integer(at, &values[count]);
         scan_spaces(at))
        count++;
    return scan_text(at, "]") ? count : 0;
}

/* A row of -XX:+PrintSafepointStatistics, up to JDK 11, whose times are in milliseconds:
 * "UPTIME: NAME [THREADS RUNNING BLOCKING] [SPIN BLOCK SYNC CLEANUP OPERATION] TRAPS" */
bool safepoints_read_row(struct parser *parser, const char *bracket)
{
    int64_t threads[TABLE_COLUMN_LIMIT], ms[TABLE_COLUMN_LIMIT], uptime_ns;
    const char *at = bracket, *line = parser->line;
    if (scan_columns(&at, threads) != 3 || scan_columns(&at, ms) != 5 ||
        (ms[2] | ms[3] | ms[4]) > INT32_MAX)
        return false;
    struct gc_sign sign = {GC_TABLED_STOP, GC_NO_TIME, .reach_ns = ms[2] * NS_PER_MS,
                           .duration_ns = (ms[2] + ms[3] + ms[4]) * NS_PER_MS};
    const char *colon = scan_last_of(line, ':', (size_t)(bracket - line));
    if (colon) {
        const char *space = scan_last_of(line, ' ', (size_t)(colon - line)), *name = colon + 1;
        at = space ? space + 1 : line;
        if (scan_decimal(&at, NS_PER_SECOND, &uptime_ns) && at == colon)
            sign.end.uptime_ns = uptime_ns + sign.duration_ns;
        scan_spaces(&name);
        safepoints_read_operation(parser, name);
    }
    if (!parser->facts.format)
        parser->facts.format = "legacy";
    tell_stop(parser, &sign);
    return true;
}
