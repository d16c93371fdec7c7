#include "estimate/chance.h"

#include <math.h>

#include "estimate/interval.h"

int chance_most_alarms(int tests, double alpha)
{
    /* The binomial's terms in logs, since the first underflows with thousands of tests. */
    double log_term = tests * log1p(-alpha), covered = exp(log_term);
    int alarms = 0;
    for (; covered < 1 - PLAIN_ALPHA && alarms < tests; alarms++) {
        log_term += log((double)(tests - alarms) / (alarms + 1) * alpha / (1 - alpha));
        covered += exp(log_term);
    }
    return alarms;
}
