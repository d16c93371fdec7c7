/* All launches run at once on equivalent sets of CPUs, and keep swapping them. Whatever slows a
 * core then slows all alike. */
#include "base/units.h"
#include "schedule/schedule.h"

#define SHORTEST_PERIOD_NS (15 * NS_PER_MS)
/* Keeps tare's own share of a core the same however many threads there are. */
#define PERIOD_PER_THREAD_NS 450000
/* A stay lasts the period give or take this share, so that it cannot beat against a sampler. */
#define JITTER 0.25
#define DELAYS_AVERAGED 8
#define LONGEST_DELAY_NS (200 * NS_PER_MS)
#define LONGEST_GAP_NS 300000

static void swap(struct group *group)
{
    struct swapping *swapping = &group->swapping;
    struct rotation rotation = launch_rotate(group->launches, group->count);
    swapping->last_ns = rotation.at_ns;
    swapping->threads = rotation.threads;
    swapping->count++;
    /* A longer one is tare being pre-empted, and not a core standing idle. */
    swapping->gap_ns = rotation.gap_ns < LONGEST_GAP_NS ? rotation.gap_ns : swapping->gap_ns;
    swapping->gaps_ns += swapping->gap_ns;
}

/* Gives how long the launches really stayed. */
static int64_t stay_and_swap(struct group *group, int64_t stay_ns)
{
    struct swapping *swapping = &group->swapping;
    int64_t since_ns = swapping->last_ns, due_ns = since_ns + stay_ns - swapping->delay_ns;
    group_sleep_until(group, due_ns);
    swap(group);
    int64_t delay_ns = swapping->last_ns - due_ns;
    if (delay_ns >= 0 && delay_ns < NS_PER_MS)
        swapping->delay_ns += (delay_ns - swapping->delay_ns) / DELAYS_AVERAGED;
    return swapping->last_ns - since_ns;
}

static void step(struct group *group, int64_t until_ns)
{
    if (!group->swapping.last_ns)
        group->swapping.last_ns = launch_clock_ns();
    int64_t count = (int64_t)group->count, left_ns = until_ns - group->swapping.last_ns;
    int64_t period_ns = (int64_t)group->swapping.threads * PERIOD_PER_THREAD_NS;
    period_ns = period_ns > SHORTEST_PERIOD_NS ? period_ns : SHORTEST_PERIOD_NS;
    double jitter = 1 + JITTER * (2 * random_unit(&group->order->random) - 1);
    int64_t stay_ns = (int64_t)((double)period_ns * jitter);
    if (left_ns < (count + 1) * stay_ns)
        stay_ns = left_ns / count;
    int64_t first_ns = stay_and_swap(group, stay_ns);
    /* The other stays match what the first really took, unless tare itself was stopped. */
    for (int64_t i = 1; i < count; i++)
        stay_and_swap(group, first_ns < stay_ns + LONGEST_DELAY_NS ? first_ns : stay_ns);
}

/* It also changes which launch shares its core with tare between steps, so both bear that. */
static int64_t update_cpu_clocks(struct group *group)
{
    swap(group);
    return group->swapping.last_ns;
}

const struct schedule duet_schedule = {
    .launches_together = true,
    .has_set_for_each = true,
    .step = step,
    .update_cpu_clocks = update_cpu_clocks,
};
