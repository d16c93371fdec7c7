/* Trades two JVMs' core sets, at the same cost to each. */
#pragma once

#include "plan/placement/seating.h"

struct swapper;

/* pids[i] must be bound to seating->sets[i]. The seating outlives the swapper. */
struct swapper *swapper_create(const struct placement *placement, const struct seating *seating,
                               const pid_t pids[2]);
void swapper_destroy(struct swapper *swapper);

/* Gives the time at which the sides changed places. */
int64_t swapper_swap(struct swapper *swapper);
/* How long its swaps have left a core idle, waiting for a side to arrive. 0 for NULL. */
int64_t swapper_gaps_ns(const struct swapper *swapper);
/* How long to stay between swaps, on average. */
int64_t swapper_period_ns(const struct swapper *swapper);
/* Learns which threads do the work. Call once they are doing it. */
void swapper_find_busy_threads(struct swapper *swapper);
