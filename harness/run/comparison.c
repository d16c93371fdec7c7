#include "run/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/counters.h"
#include "launch/seats.h"
#include "os/facts.h"
#include "run/describe.h"
#include "run/explanation.h"
#include "run/lanes.h"

#define CHEAP_PUBLISH_NS (NS_PER_SECOND / 20)
#define WAIT_PER_PUBLISH_COST 20

struct comparison {
    const struct comparison_plan *plan;
    const struct comparison_listener *listener;
    const char *folder, *round_name;
    struct seats *lanes;
    struct counter_turns counters;
    double throttled_before_seconds;
    int64_t next_publish_ns;
};

/* No number of pairs would give an answer without it. */
static void require_metric(const struct comparison_plan *plan, struct round_answer *answer)
{
    const char *name = plan->versus ? plan->judged_reading : NULL;
    for (int side = 0; name && answer->rounds.count && side < SIDE_COUNT; side++) {
        const struct reading *found =
            readings_find(&answer->rounds.items->sides[side].readings, name);
        if (found && !isnan(found->value))
            continue;
        answer->failure.reason =
            text_format("the arm \"%s\" has no %s%s%s; choose another metric",
                        plan->arms[side].name, name, found && found->why_not ? ", because " : "",
                        found && found->why_not ? found->why_not : "");
        rounds_release(&answer->rounds);
    }
}

static struct round_answer measure_seated(struct round_order *order)
{
    struct error err;
    return seats_make_way(order->seats, &err) ? round_measure(order) : round_failed(err.message);
}

static void measure(void *context, struct round_order *orders, size_t count,
                    struct round_answer *answers)
{
    const struct comparison *comparison = context;
    struct words folders = {0};
    struct seats *seats = memory_new(count, sizeof *seats);
    for (size_t i = 0; i < count; i++) {
        size_t number = orders[i].number;
        words_take(&folders,
                   text_format("%s/%s-%03zu", comparison->folder, comparison->round_name, number));
        orders[i].folder = folders.items[i];
        seats[i] = comparison->lanes[i];
        seats[i].plan = orders[i].plan; /* an explanation has its own */
        orders[i].seats = &seats[i];
        orders[i].counters =
            &comparison->counters.groups[(number - 1) % comparison->counters.count];
    }
    if (comparison->plan->lanes > 1)
        lanes_measure(measure_seated, orders, count, answers);
    else
        *answers = measure_seated(orders);
    for (size_t i = 0; i < count; i++)
        require_metric(comparison->plan, &answers[i]);
    words_release(&folders);
    free(seats);
}

static void tick(void *context, const struct procedure_progress *progress)
{
    const struct comparison *comparison = context;
    comparison->listener->tick(comparison->listener->context, progress);
}

static void add_seats(json_t *entry, const struct comparison *comparison)
{
    const struct comparison_plan *plan = comparison->plan;
    json_t *all = json_array();
    for (int i = 0; i < plan->lanes; i++)
        json_array_append_new(all, seating_describe(&comparison->lanes[i].by_arm[SIDE_PROFILED],
                                                    plan->arms[SIDE_PROFILED].placement));
    json_object_set(entry, "placement", json_array_get(all, 0));
    if (plan->lanes > 1)
        json_object_set(entry, "side_by_side", all);
    json_decref(all);
}

/* What this machine did to the comparison, of which its pairs know nothing. */
static void add_hindrances(json_t *entry, const struct comparison *comparison)
{
    json_t *warnings = json_object_get(entry, "warnings");
    double throttled = facts_throttled_seconds("") - comparison->throttled_before_seconds;
    if (throttled > 0) {
        json_object_set_new(entry, "throttled_seconds", json_real(throttled));
        json_array_append_new(
            warnings,
            json_sprintf("the container's CPU quota held it back for %s of CPU time, which "
                         "lengthens times and pauses; raise the quota, or limit the "
                         "container by a cpuset",
                         units_seconds(throttled).text));
    }
    if (os_sees_threads && !os_times_threads() && !comparison->plan->times_whole_process)
        json_array_append_new(
            warnings,
            json_string("this kernel keeps no schedstat for threads, so the figure "
                        "includes the JIT and other programs, and only the rate ended the "
                        "warm-up; confirm it with a longer --warmup"));
}

/* The timed pairs are saved first, as those of a comparison that goes on. */
static bool explain(struct comparison *comparison, const struct outcome *outcome, json_t *entry,
                    struct error *err)
{
    json_t *so_far = json_deep_copy(entry);
    json_object_set_new(so_far, "stopped_by", json_null());
    bool ok = comparison->listener->update(comparison->listener->context, so_far, err);
    json_decref(so_far);
    comparison->round_name = "explain";
    if (ok)
        explanation_add(entry, outcome, comparison->plan,
                        &(struct procedure_hooks){comparison, measure, tick});
    return ok;
}

static bool publish(void *context, const struct outcome *outcome, struct error *err)
{
    struct comparison *comparison = context;
    if (!procedure_is_over(outcome) && os_monotonic_ns() < comparison->next_publish_ns)
        return true;
    int64_t cpu_before_ns = os_own_usage().cpu_ns;
    json_t *entry = describe_outcome(outcome, comparison->plan);
    add_seats(entry, comparison);
    add_hindrances(entry, comparison);
    bool explains = comparison->plan->explains && outcome->assessment.stop &&
                    outcome->rounds.count && !outcome->failure.reason;
    bool ok = (!explains || explain(comparison, outcome, entry, err)) &&
              comparison->listener->update(comparison->listener->context, entry, err);
    json_decref(entry);
    int64_t cost_ns = os_own_usage().cpu_ns - cpu_before_ns;
    /* Publishing takes longer with every pair, so a long run does it less often. */
    comparison->next_publish_ns =
        cost_ns < CHEAP_PUBLISH_NS ? 0 : os_monotonic_ns() + cost_ns * WAIT_PER_PUBLISH_COST;
    return ok;
}

bool comparison_measure(const struct comparison_plan *plan, const struct placement *placement,
                        const char *folder, uint64_t seed,
                        const struct comparison_listener *listener, struct error *err)
{
    struct comparison comparison = {plan,
                                    listener,
                                    folder,
                                    "pair",
                                    seats_create(placement, plan, err),
                                    counters_take_turns(&plan->counters),
                                    facts_throttled_seconds("")};
    bool ok = comparison.lanes &&
              procedure_run(plan, seed,
                            &(struct procedure_hooks){&comparison, measure, tick, publish}, err);
    placement_unbind_self(placement);
    seats_destroy(comparison.lanes);
    counters_release_turns(&comparison.counters);
    return ok;
}
