/* No run can see how far the machine will have drifted by the next. So a run as a whole is taken to
 * be off by as much as its passes scatter, and by a little even where they agree. */
#include "estimate/drift.h"

#include <math.h>

#define NORMAL_QUANTILE 1.96
#define UNSEEN_DRIFT 0.015

struct interval drift_interval(const double *logs, size_t count)
{
    struct interval mean = interval_of_mean(logs, count, PLAIN_ALPHA);
    double drift = NORMAL_QUANTILE * hypot(deviation_of(logs, count), UNSEEN_DRIFT);
    double reach = hypot(interval_half_width(mean), drift);
    return (struct interval){mean.estimate, mean.estimate - reach, mean.estimate + reach};
}
