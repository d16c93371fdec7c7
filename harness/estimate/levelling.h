/* Takes out of a duet's ratios the time that other work took from one side more than the other. */
#pragma once

#include "estimate/columns.h"

#define NOTABLE_FOREIGN_SHARE 0.1
/* Of a duet's cores, taken by neither side: by tare, other programs and the hypervisor. */
double levelling_foreign_share(const struct rounds *rounds);
bool levelling_applies(const struct rounds *rounds, const struct comparison_plan *plan);
/* How much the estimate may read too high, as one side got more CPU time. */
double levelling_bias(const struct rounds *rounds, const struct comparison_plan *plan);
/* Those of which the estimate is the mean. */
struct column levelling_log_ratios(const struct rounds *rounds, const struct comparison_plan *plan);
