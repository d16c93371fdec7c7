#include "reports/history/scale.h"

#include <string.h>

#include "base/document.h"
#include "reports/readings.h"

/* A budget's series has the reading's short name. */
static bool is_better_when_more(const char *reading)
{
    for (const struct reading_kind *kind = reading_kinds; reading && kind->name; kind++)
        if (kind->less_is_worse &&
            (strcmp(kind->name, reading) == 0 || strcmp(kind->short_names, reading) == 0))
            return true;
    return false;
}

struct scale scale_of(const struct stored_series *series)
{
    const json_t *identity = series->identity;
    const char *reading = document_get_text(
        identity,
        document_text_is(identity, "reading", STORE_OVERHEAD) ? "metric_reading" : "reading");
    return (struct scale){document_text_is(identity, "reading", STORE_KERNEL),
                          document_text_is(identity, "unit", "bytes_per_second") ||
                              is_better_when_more(reading),
                          series->points->value.estimate};
}

static struct interval linear(struct interval value, double factor, double more)
{
    return (struct interval){value.estimate * factor + more, value.low * factor + more,
                             value.high * factor + more};
}

/* It leads there, and back. */
static struct interval turned(struct scale scale, struct interval share)
{
    return scale.less_is_worse
               ? (struct interval){1 / (1 + share.estimate) - 1, 1 / (1 + share.high) - 1,
                                   1 / (1 + share.low) - 1}
               : share;
}

struct interval scale_to_cost(struct scale scale, struct interval value)
{
    return turned(scale, scale.is_of_levels ? linear(value, 1 / scale.first, -1) : value);
}

static struct interval from_cost(struct scale scale, struct interval cost)
{
    struct interval share = turned(scale, cost);
    return scale.is_of_levels ? linear(share, scale.first, scale.first) : share;
}

struct change scale_back(struct scale scale, struct change change)
{
    struct interval relative =
        turned(scale, linear(change.difference, 1 / (1 + change.before.estimate), 0));
    change.before = from_cost(scale, change.before);
    change.after = from_cost(scale, change.after);
    change.difference = linear(relative, scale.is_of_levels ? 1 : 1 + change.before.estimate, 0);
    return change;
}
