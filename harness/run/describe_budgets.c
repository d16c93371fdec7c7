#include "run/describe_budgets.h"

#include "base/document.h"
#include "estimate/answer.h"
#include "estimate/budgets.h"
#include "model/reading_kinds.h"
#include "run/describe_readings.h"

const char *describe_budget_verdict(enum budget_verdict verdict)
{
    return verdict == BUDGET_WITHIN ? "within" : verdict == BUDGET_OVER ? "over" : "undecided";
}

static json_t *describe_budget(const struct budget *budget, const struct outcome *outcome,
                               const struct comparison_plan *plan)
{
    const struct rounds *rounds = &outcome->rounds;
    const struct reading_kind *kind = budget->reading ? reading_kind_named(budget->reading) : NULL;
    const char *obstacle =
        outcome->failure.reason ? "the comparison is invalid" : budget_obstacle(budget, rounds);
    bool out_of_time = outcome->assessment.stop == STOP_TIME;
    struct assessment one = budget_assess(budget, rounds, plan, out_of_time);
    json_t *entry = json_pack(
        "{so ss* ss ss sf ss so sb}", "reading", document_text(budget->name), "field",
        budget->reading, "kind", budget_kind_names[budget->kind], "unit",
        reading_unit_names[kind && budget->kind != BUDGET_SHARE ? kind->unit : IN_SHARE], "limit",
        budget->limit, "verdict", describe_budget_verdict(obstacle ? BUDGET_UNDECIDED : one.budget),
        "estimate",
        obstacle ? describe_unavailable(obstacle) : describe_interval(one.overhead, rounds->count),
        "is_overhead", budget == plan_find_budget(plan, plan->judged_reading));
    struct budget as_share = {.reading = budget->reading};
    if (!obstacle && !budget_obstacle(&as_share, rounds))
        json_object_set_new(
            entry, "change",
            describe_interval(answer_about(budget->reading, rounds, plan, out_of_time).overhead,
                              rounds->count));
    if (kind && kind->less_is_worse)
        json_object_set_new(entry, "less_is_worse", json_true());
    return entry;
}

json_t *describe_budgets(const struct outcome *outcome, const struct comparison_plan *plan)
{
    json_t *list = json_array();
    for (size_t i = 0; i < plan->budget_count; i++)
        json_array_append_new(list, describe_budget(&plan->budgets[i], outcome, plan));
    return list;
}
