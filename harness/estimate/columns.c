#include "estimate/columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "estimate/interval.h"

static struct column empty_column(const struct rounds *rounds)
{
    return (struct column){memory_new(rounds->count + 1, sizeof(double)), rounds->count};
}

struct column column_at(const struct rounds *rounds, size_t offset)
{
    struct column column = empty_column(rounds);
    for (size_t i = 0; i < column.count; i++)
        memcpy(&column.values[i], (const char *)&rounds->items[i] + offset, sizeof(double));
    return column;
}

struct column column_of_reading(const struct rounds *rounds, enum side side, const char *name)
{
    struct column column = empty_column(rounds);
    for (size_t i = 0; i < column.count; i++)
        column.values[i] = readings_value(&rounds->items[i].sides[side].readings, name);
    return column;
}

double column_mean(struct column column)
{
    double mean = column.count ? mean_of(column.values, column.count) : NAN;
    free(column.values);
    return mean;
}

double column_largest(struct column column)
{
    double largest = NAN;
    for (size_t i = 0; i < column.count; i++)
        largest = fmax(largest, column.values[i]);
    free(column.values);
    return largest;
}

struct interval column_interval(struct column column)
{
    struct interval interval = column.count < FEWEST_PAIRS
                                   ? NO_INTERVAL
                                   : interval_of_mean(column.values, column.count, PLAIN_ALPHA);
    free(column.values);
    return interval;
}

double rounds_reading_mean(const struct rounds *rounds, enum side side, const char *name)
{
    return column_mean(column_of_reading(rounds, side, name));
}
