/* Finds which code costs more, in extra launches with the same light sampler in both arms. Nothing
 * that they measure enters the overhead. */
#pragma once

#include "schedule/procedure.h"

/* Adds the keys of explain/explain.h to the entry, or else "explanation_unavailable". It does
 * not use the hooks' `publish`. */
void explanation_add(json_t *entry, const struct outcome *timed, const struct comparison_plan *plan,
                     const struct procedure_hooks *hooks);
