/* Which CPUs each side gets: a pure function of the topology. */
#pragma once

#include "plan/placement/placement.h"
#include "plan/placement/policy.h"

struct seating {
    hwloc_bitmap_t sets[2];  /* the second is NULL outside a duet */
    hwloc_bitmap_t profiler; /* for its threads; NULL where they share the side's */
    hwloc_bitmap_t harness;  /* where tare and any load run: spare cores if there are some */
    int memory_node;         /* its OS number; -1 where memory is not bound */
};

struct seating_request {
    const struct policy *policy;
    int cores; /* CPUs for each side */
    bool duet;
    int lanes; /* pairs to run side by side, each under L3 caches of its own */
};

/* Fills one seating for each lane, or none. In a duet the two sets are equivalent in kind of core,
 * caches and distance to memory. */
bool seating_plan(const struct placement *placement, struct seating_request request,
                  struct seating *lanes, struct error *why_not);
/* Whether it would succeed. */
bool seating_fits(const struct placement *placement, struct seating_request request,
                  struct error *why_not);
void seating_release(struct seating *seating);

json_t *seating_describe(const struct seating *seating, const char *policy);
/* Each placement, with the reason if this machine cannot give it. */
json_t *seating_list_policies(const struct placement *placement);
