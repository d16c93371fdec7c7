#include "launch/drivers/warming.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"

#define MARK_NS (100 * NS_PER_MS)
/* A long warm-up needs fewer. */
#define MARKS_PER_DOUBLING 50
#define SPAN_SHARE 0.25
#define SHORTEST_SPAN_SECONDS 0.5
#define WARM_COST_RATIO 1.25

bool warming_wants_mark(const struct warming *warming, int64_t now_ns)
{
    return !warming->count || now_ns - warming->marks[warming->count - 1].wall_ns >=
                                  MARK_NS + (now_ns - warming->marks->wall_ns) / MARKS_PER_DOUBLING;
}

void warming_add(struct warming *warming, struct mark mark)
{
    warming->marks = memory_grow(warming->marks, warming->count, sizeof mark);
    warming->marks[warming->count++] = mark;
}

void warming_release(struct warming *warming)
{
    free(warming->marks);
}

/* The start of the span that ends with this mark. */
static const struct mark *span_before(const struct warming *warming, const struct mark *to)
{
    double seconds = fmax(SHORTEST_SPAN_SECONDS, SPAN_SHARE * mark_seconds(*warming->marks, *to));
    const struct mark *from = to;
    while (from > warming->marks && mark_seconds(*from, *to) < seconds)
        from--;
    return from;
}

static double cost_between(const struct mark *from, const struct mark *to)
{
    return mark_cpu_seconds(*from, *to) / (to->operations - from->operations);
}

double warming_last_rate(const struct warming *warming)
{
    if (warming->count < 2)
        return NAN;
    const struct mark *last = &warming->marks[warming->count - 1];
    const struct mark *from = span_before(warming, last);
    return (last->operations - from->operations) / mark_seconds(*from, *last);
}

void warming_add_reading(const struct warming *warming, struct readings *readings)
{
    const struct mark *last = warming->count ? &warming->marks[warming->count - 1] : NULL;
    if (!last || span_before(warming, last) == warming->marks) {
        readings_set_unavailable(readings, "warm_seconds", "the warm-up was too short to tell");
        return;
    }
    double most = WARM_COST_RATIO * cost_between(span_before(warming, last), last);
    const struct mark *to = warming->marks + 1;
    while (to < last && !(cost_between(span_before(warming, to), to) <= most))
        to++;
    if (isfinite(most))
        readings_set(readings, "warm_seconds",
                     mark_seconds(*warming->marks, *span_before(warming, to)));
    else
        readings_set_unavailable(readings, "warm_seconds", "its CPU per request is not known");
}
