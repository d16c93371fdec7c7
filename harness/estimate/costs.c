#include "estimate/costs.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "estimate/interval.h"

static double reading_of(const struct round *round, enum side side, const char *name)
{
    return readings_value(&round->sides[side].readings, name);
}

double costs_log_ratio_of(const struct round *round, const char *reading)
{
    return log(reading_of(round, SIDE_PROFILED, reading) /
               reading_of(round, SIDE_BASELINE, reading));
}

double costs_log_ratio(const struct round *round, const struct comparison_plan *plan)
{
    return costs_log_ratio_of(round, plan->judged_reading         ? plan->judged_reading
                                     : plan->metric == METRIC_CPU ? "cpu_seconds_per_operation"
                                                                  : "seconds_per_operation");
}

static double cost_of(const struct sample *sample, enum metric metric)
{
    return (metric == METRIC_CPU ? sample->cpu_seconds : sample->seconds) / sample->operations;
}

double costs_window_error(const struct round *round, const struct comparison_plan *plan)
{
    const struct launch_record *baseline = &round->sides[SIDE_BASELINE];
    const struct launch_record *profiled = &round->sides[SIDE_PROFILED];
    size_t count = baseline->sample_count < profiled->sample_count ? baseline->sample_count
                                                                   : profiled->sample_count;
    double *ratios = memory_new(count, sizeof *ratios);
    for (size_t i = 0; i < count; i++)
        ratios[i] = log(cost_of(&profiled->samples[i], plan->metric) /
                        cost_of(&baseline->samples[i], plan->metric));
    double error = deviation_of(ratios, count) / sqrt((double)count);
    free(ratios);
    return error;
}

double costs_added_cores(const struct round *round)
{
    return (reading_of(round, SIDE_PROFILED, "cpu_seconds_per_operation") -
            reading_of(round, SIDE_BASELINE, "cpu_seconds_per_operation")) *
           reading_of(round, SIDE_BASELINE, "operations_per_second");
}
