#include "estimate/summary.h"

#include <math.h>
#include <stdlib.h>

#include "estimate/columns.h"
#include "estimate/interval.h"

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
static struct figure figure_of(struct column column, const char *why_not)
{
    size_t known = 0;
    for (size_t i = 0; i < column.count; i++)
        if (!isnan(column.values[i]))
            column.values[known++] = column.values[i];
    column.count = known;
    why_not = why_not || known >= FEWEST_PAIRS ? why_not : "an interval needs two pairs";
    return (struct figure){column_interval(column), why_not};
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
        summary.sides[side] = figure_of(own, because);
    }
    summary.difference = figure_of(differences, missing);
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
