/* Nights are replayed in order, as a nightly job would have seen them, and each is tested for a
 * change at several distances back. Changes that later nights do not bear out are then dropped. All
 * of this is on log ratios. The constants come from the simulation in tests/unit/changes_test.c. */
#include "estimate/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "estimate/interval.h"
#include "estimate/student.h"

#define NORMAL_QUANTILE 1.96
#define AS_GOOD_AS_NORMAL 1e6
#define MEDIAN_OF_A_SQUARE 0.455
#define SMALLEST_ERROR 1e-5
/* A short series will be tested again on many more nights. */
#define FEWEST_NIGHTS_ALLOWED_FOR 100
/* Assumed between nights until there are enough to show otherwise. */
#define PRIOR_NIGHT_NOISE 0.003
#define FEWEST_TO_SHOW_NOISE 5
#define ALARMS_ALLOWED 0.15
#define OUTLYING_ERRORS 4
#define LONE_NIGHT_FACTOR 1.4
#define FEWEST_NIGHTS_OF_CREEP 10
/* Squares of successive differences are worth this many degrees of freedom each. */
#define FREEDOM_PER_DIFFERENCE 0.67

struct sums {
    double weight, value, time, time_squared, product;
};

struct series {
    size_t count;
    double *values, *variances;
    struct sums *sums; /* of the nights before each */
    double threshold;
};

/* How far successive nights differ, over what their intervals allow, leaving out steps and spikes.
 */
static double excess_ratio(const struct series *series, double *freedom)
{
    size_t count = series->count - 1, kept = 0;
    double *squares = memory_new(count + 1, sizeof *squares), sum = 0;
    for (size_t i = 0; i < count; i++)
        squares[i] = pow(series->values[i + 1] - series->values[i], 2) /
                     (series->variances[i] + series->variances[i + 1]);
    sort_numbers(squares, count);
    double usual = count > 2 ? fmax(1, squares[(count - 1) / 2] / MEDIAN_OF_A_SQUARE) : 1;
    while (kept + 1 < count && squares[kept] <= OUTLYING_ERRORS * OUTLYING_ERRORS * usual)
        sum += squares[kept++];
    free(squares);
    *freedom = FREEDOM_PER_DIFFERENCE * (double)kept;
    return kept ? sum / (double)kept : 1;
}

/* Adds the noise between nights to each night's own, and sets the threshold. */
static void allow_for_noise(struct series *series, struct watch watch)
{
    double freedom, ratio = excess_ratio(series, &freedom);
    double own = median_of(series->variances, series->count), seen = fmax(0, ratio - 1) * own;
    double prior = fmax(pow(PRIOR_NIGHT_NOISE, 2) / (1 + freedom), watch.usual_noise);
    for (size_t i = 0; i < series->count; i++)
        series->variances[i] += fmax(seen, prior);
    /* Satterthwaite's rule: only the part that was estimated is uncertain. */
    double estimated_share = seen / (own + fmax(seen, prior));
    double tests =
        (double)watch.series_count * fmax((double)series->count, FEWEST_NIGHTS_ALLOWED_FOR);
    double degrees =
        seen > 0 ? fmin(freedom / pow(estimated_share, 2), AS_GOOD_AS_NORMAL) : AS_GOOD_AS_NORMAL;
    series->threshold = student_quantile(fmax(degrees, 4), 1 - ALARMS_ALLOWED / 2 / tests);
}

static bool is_spike(const struct series *series, size_t i)
{
    if (!i || i + 1 == series->count)
        return false;
    double rise = series->values[i] - series->values[i - 1],
           fall = series->values[i] - series->values[i + 1];
    return rise * fall > 0 &&
           fmin(fabs(rise), fabs(fall)) > OUTLYING_ERRORS * sqrt(series->variances[i]);
}

static void add_up(struct series *series)
{
    for (size_t i = 0; i < series->count; i++) {
        double weight = is_spike(series, i) ? 0 : 1 / series->variances[i], time = (double)i,
               value = series->values[i];
        struct sums last = series->sums[i];
        series->sums[i + 1] = (struct sums){
            last.weight + weight, last.value + weight * value, last.time + weight * time,
            last.time_squared + weight * time * time, last.product + weight * time * value};
    }
}

static struct sums sums_of(const struct series *series, size_t from, size_t end)
{
    struct sums a = series->sums[from], b = series->sums[end];
    return (struct sums){b.weight - a.weight, b.value - a.value, b.time - a.time,
                         b.time_squared - a.time_squared, b.product - a.product};
}

/* In standard errors; 0 if a side has only spikes. */
static double step_at(const struct series *series, size_t from, size_t index, size_t end)
{
    struct sums a = sums_of(series, from, index), b = sums_of(series, index, end);
    return a.weight > 0 && b.weight > 0
               ? fabs(b.value / b.weight - a.value / a.weight) / sqrt(1 / a.weight + 1 / b.weight)
               : 0;
}

static bool is_clear(const struct series *series, size_t from, size_t index, size_t end)
{
    bool rests_on_one_night = end - index == 1 || index - from == 1;
    return step_at(series, from, index, end) >
           series->threshold * (rests_on_one_night ? LONE_NIGHT_FACTOR : 1);
}

static size_t best_step(const struct series *series, size_t from, size_t end)
{
    size_t best = from + 1;
    for (size_t index = best + 1; index < end; index++)
        best = step_at(series, from, index, end) > step_at(series, from, best, end) ? index : best;
    return best;
}

static bool sees_change(const struct series *series, size_t from, size_t end)
{
    for (size_t back = 1; back < end - from; back += 1 + back / 3)
        if (is_clear(series, from, end - back, end))
            return true;
    return false;
}

/* Fills in the first night of each level, and the count after them. Gives the number of levels. */
static size_t find_levels(const struct series *series, size_t *starts)
{
    size_t levels = 1;
    for (size_t end = 2; end <= series->count; end++) {
        size_t from = starts[levels - 1];
        if (sees_change(series, from, end))
            starts[levels++] = best_step(series, from, end);
    }
    starts[levels] = series->count;
    size_t kept = 1;
    for (size_t i = 1; i < levels; i++) {
        size_t from = starts[kept - 1], end = starts[i + 1];
        size_t index = best_step(series, from, end);
        if (is_clear(series, from, index, end))
            starts[kept++] = index;
    }
    starts[kept] = series->count;
    return kept;
}

static struct interval around(double mean, double variance)
{
    return interval_as_fraction((struct interval){mean, mean - NORMAL_QUANTILE * sqrt(variance),
                                                  mean + NORMAL_QUANTILE * sqrt(variance)});
}

static struct interval level_of(const struct series *series, size_t from, size_t end)
{
    struct sums sums = sums_of(series, from, end);
    return around(sums.value / sums.weight, 1 / sums.weight);
}

static struct change describe(const struct series *series, size_t from, size_t index, size_t end)
{
    struct change change = {index, from, end - 1, level_of(series, from, index),
                            level_of(series, index, end)};
    struct sums all = sums_of(series, from, end);
    double spread = all.time_squared - all.time * all.time / all.weight;
    double slope = (all.product - all.time * all.value / all.weight) / spread;
    change.is_creep = end - from > FEWEST_NIGHTS_OF_CREEP &&
                      fabs(slope) * sqrt(spread) > step_at(series, from, index, end);
    if (change.is_creep) {
        double ends[] = {(double)from - all.time / all.weight,
                         (double)change.to - all.time / all.weight};
        change.before = around(all.value / all.weight + slope * ends[0],
                               1 / all.weight + ends[0] * ends[0] / spread);
        change.after = around(all.value / all.weight + slope * ends[1],
                              1 / all.weight + ends[1] * ends[1] / spread);
        double rise = change.after.estimate - change.before.estimate;
        double margin = fabs(rise) * NORMAL_QUANTILE / (fabs(slope) * sqrt(spread));
        change.difference = (struct interval){rise, rise - margin, rise + margin};
    } else {
        change.difference = interval_of_difference(change.before, change.after);
    }
    return change;
}

/* A long creep is first seen as a staircase. */
static size_t describe_all(const struct series *series, const size_t *starts, size_t levels,
                           struct change *changes)
{
    size_t count = 0;
    for (size_t i = 1; i < levels; i++) {
        struct change change = describe(series, starts[i - 1], starts[i], starts[i + 1]);
        struct change *last = count ? &changes[count - 1] : NULL;
        if (last && (last->is_creep || change.is_creep) &&
            last->difference.estimate * change.difference.estimate > 0) {
            size_t end = change.to + 1;
            struct change joined =
                describe(series, last->from, best_step(series, last->from, end), end);
            if (joined.is_creep) {
                *last = joined;
                last->index = change.index;
                continue;
            }
        }
        changes[count++] = change;
    }
    for (size_t i = 0; i < count; i++) {
        double now = changes[count - 1].after.estimate;
        changes[i].is_undone =
            (now - changes[i].before.estimate) / changes[i].difference.estimate < 0.5;
    }
    return count;
}

static struct series series_of(struct nights nights)
{
    size_t count = nights.count;
    struct series series = {count, memory_new(count + 1, sizeof(double)),
                            memory_new(count + 1, sizeof(double)),
                            memory_new(count + 1, sizeof(struct sums))};
    for (size_t i = 0; i < count; i++) {
        struct interval night = nights.overheads[i];
        series.values[i] = log1p(night.estimate);
        series.variances[i] = pow(
            fmax((log1p(night.high) - log1p(night.low)) / 2 / NORMAL_QUANTILE, SMALLEST_ERROR), 2);
    }
    return series;
}

static void release_series(struct series *series)
{
    free(series->values);
    free(series->variances);
    free(series->sums);
}

/* One short series cannot show its own noise, but many can show what is usual. */
struct watch changes_watch(const struct nights *all, size_t series_count)
{
    double *noises = memory_new(series_count + 1, sizeof *noises), freedom;
    size_t count = 0;
    for (size_t i = 0; i < series_count; i++) {
        struct series series = series_of(all[i]);
        if (series.count >= FEWEST_TO_SHOW_NOISE)
            noises[count++] = fmax(0, excess_ratio(&series, &freedom) - 1) *
                              median_of(series.variances, series.count);
        release_series(&series);
    }
    struct watch watch = {series_count,
                          count >= FEWEST_TO_SHOW_NOISE ? median_of(noises, count) : 0};
    free(noises);
    return watch;
}

struct change *changes_find(struct nights nights, struct watch watch, size_t *found)
{
    struct series series = series_of(nights);
    size_t count = nights.count;
    size_t *starts = memory_new(count + 2, sizeof *starts), levels = 1;
    if (count > 1) {
        allow_for_noise(&series, watch);
        add_up(&series);
        levels = find_levels(&series, starts);
    }
    struct change *changes = memory_new(levels, sizeof *changes);
    *found = describe_all(&series, starts, levels, changes);
    free(starts);
    release_series(&series);
    return changes;
}
