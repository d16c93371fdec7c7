#include "estimate/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "estimate/interval.h"
#include "model/reading_kinds.h"

/* A round may lack a counter whose turn it was not, but one that failed to read it spoils it. */
static const char *why_missing(const struct rounds *rounds, enum side side, const char *name)
{
    size_t numbers = 0;
    for (size_t i = 0; i < rounds->count; i++) {
        const struct reading *found = readings_find(&rounds->items[i].sides[side].readings, name);
        if (found && isnan(found->value))
            return found->why_not ? found->why_not : "a pair could not measure it";
        numbers += found != NULL;
    }
    return !numbers && rounds->count ? "this side has none" : NULL;
}

/* Frees the column. */
static struct figure figure_of(struct column column, bool is_level)
{
    size_t known = 0;
    for (size_t i = 0; i < column.count; i++)
        if (!isnan(column.values[i]))
            column.values[known++] = column.values[i];
    column.count = known;
    const char *why_not = known >= FEWEST_PAIRS ? NULL : "an interval needs two pairs";
    for (size_t i = 0; i < known; i++)
        is_level &= column.values[i] >= 0;
    struct interval interval = column_interval(column);
    return (struct figure){is_level ? interval_of_positive(interval) : interval, why_not};
}

struct figure summary_of_column(struct column column, const char *name)
{
    struct figure figure = figure_of(column, !strstr(name, "growth"));
    const struct reading_kind *kind = reading_kind_named(name);
    if (kind && kind->unit == IN_SHARE && figure.interval.estimate <= 1)
        figure.interval.high = fmin(figure.interval.high, 1);
    return figure;
}

struct reading_summary summary_of_reading(const struct rounds *rounds, const char *name)
{
    struct reading_summary summary;
    struct column differences = column_of_reading(rounds, SIDE_PROFILED, name);
    const char *missing = NULL;
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct column own = column_of_reading(rounds, side, name);
        for (size_t i = 0; side == SIDE_BASELINE && i < own.count; i++)
            differences.values[i] -= own.values[i];
        const char *because = why_missing(rounds, side, name);
        missing = because ? because : missing;
        summary.sides[side] = summary_of_column(own, name);
        if (because)
            summary.sides[side].why_not = because;
    }
    summary.difference = figure_of(differences, false);
    if (missing)
        summary.difference.why_not = missing;
    return summary;
}

struct words summary_names(const struct rounds *rounds)
{
    struct words names = {0};
    for (size_t i = 0; i < rounds->count; i++)
        for (int side = SIDE_COUNT - 1; side >= 0; side--) {
            const struct readings *readings = &rounds->items[i].sides[side].readings;
            for (size_t k = 0; k < readings->count; k++)
                if (!words_contain(&names, readings->items[k].name))
                    words_add(&names, readings->items[k].name);
        }
    return names;
}
