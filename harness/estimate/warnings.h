/* Reasons to doubt a comparison's figure, each with what to do about it. */
#pragma once

#include "model/outcome.h"

/* Sentences. `sees_threads` is whether this system can time and pin a JVM's threads. */
struct words warnings_about(const struct outcome *outcome, const struct comparison_plan *plan,
                            bool sees_threads);
