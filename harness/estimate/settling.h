/* Whether a JVM has finished warming up. */
#pragma once

#include "model/mark.h"

enum settling {
    SETTLED,
    NEARLY_SETTLED, /* its pace is flat, while its JIT still has a little to do */
    UNSETTLED,      /* its pace is not flat, which may be noise */
    FAR_FROM_SETTLED,
};

/* By the last fifth of the history, against the fifth before. */
enum settling settling_of(const struct warmup_history *history);
/* Whether its pace has a trend, over the later half, that is both clear and large. */
bool settling_is_changing(const struct warmup_history *history);
