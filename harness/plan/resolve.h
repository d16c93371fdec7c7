/* Fits what was asked for to this machine, before any workload is launched. */
#pragma once

#include "model/plan.h"
#include "plan/jdk.h"
#include "plan/placement/seating.h"

struct plan {
    struct comparison_plan *comparisons;
    size_t count;
    struct jdks jdks;
    /* The states of the scripts whose functions it calls. */
    void **scripts;
    size_t script_count;
    void (*close_script)(void *script);
};

/* Chooses each arm's JDK, GC and cores, and each comparison's schedule. Where no comparison can
 * run, that is a failure only if `must_run_some`. */
bool plan_resolve(struct plan *plan, const struct placement *placement, bool must_run_some,
                  struct error *err);
void plan_release(struct plan *plan);

/* As seating_plan, for one of its arms. With `lanes` at NULL, it only tries. */
bool plan_seat(const struct comparison_plan *plan, const struct arm *arm, bool in_duet,
               const struct placement *placement, struct seating *lanes, struct error *why_not);
