#include "unit.h"

#include "base/memory.h"
#include "estimate/answer.h"
#include "estimate/budgets.h"

#define RSS "peak_rss_bytes"
#define RATE "operations_per_second"

static struct arm arms[SIDE_COUNT];

/* Eight pairs. The overhead never settles, and the rest scatter by a thousandth. */
static struct rounds made_up_rounds(void)
{
    static const struct {
        const char *name;
        double baseline, profiled;
    } values[] = {
        {RSS, 400, 500}, {RATE, 1000, 900}, {"gc_count", 0, 0}, {"gc_pause_seconds", 0, 2}};
    struct rounds rounds = {0};
    for (int pair = 0; pair < 8; pair++) {
        struct round round = {0};
        for (int side = 0; side < SIDE_COUNT; side++) {
            round.sides[side].samples = memory_new(1, sizeof(struct sample));
            round.sides[side].samples[round.sides[side].sample_count++] =
                (struct sample){1 + (side == pair % 2), 1};
        }
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            readings_set(&round.sides[SIDE_BASELINE].readings, values[i].name, values[i].baseline);
            readings_set(&round.sides[SIDE_PROFILED].readings, values[i].name,
                         values[i].profiled * (pair % 2 ? 1.001 : 0.999));
        }
        rounds_add(&rounds, &round);
    }
    return rounds;
}

static void each_kind_limits_its_own_figure(void **state)
{
    static const struct {
        struct budget budget;
        double estimate;
        enum budget_verdict verdict;
    } cases[] = {
        {{NULL, RSS, 0.3, BUDGET_SHARE}, 0.25, BUDGET_WITHIN},
        {{NULL, RSS, 0.2, BUDGET_SHARE}, 0.25, BUDGET_OVER},
        {{NULL, RSS, 110, BUDGET_AMOUNT}, 100, BUDGET_WITHIN},
        {{NULL, RSS, 100, BUDGET_AMOUNT}, 100, BUDGET_UNDECIDED},
        {{NULL, RSS, 50, BUDGET_AMOUNT}, 100, BUDGET_OVER},
        {{NULL, RSS, 510, BUDGET_LEVEL}, 500, BUDGET_WITHIN},
        {{NULL, RSS, 450, BUDGET_LEVEL}, 500, BUDGET_OVER},
        {{NULL, RATE, 0.105, BUDGET_SHARE}, -0.1, BUDGET_WITHIN},
        {{NULL, RATE, 0.095, BUDGET_SHARE}, -0.1, BUDGET_OVER},
        {{NULL, RATE, 110, BUDGET_AMOUNT}, -100, BUDGET_WITHIN},
        {{NULL, RATE, 90, BUDGET_AMOUNT}, -100, BUDGET_OVER},
        {{NULL, RATE, 850, BUDGET_LEVEL}, 900, BUDGET_WITHIN},
        {{NULL, RATE, 950, BUDGET_LEVEL}, 900, BUDGET_OVER},
        {{NULL, "gc_count", 0, BUDGET_AMOUNT}, 0, BUDGET_WITHIN},
        {{NULL, "gc_count", 0.1, BUDGET_SHARE}, 0, BUDGET_WITHIN},
    };
    struct rounds rounds = made_up_rounds();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct comparison_plan plan = {.arms = arms,
                                       .precision = 1e-6,
                                       .budgets = (struct budget *)&cases[i].budget,
                                       .budget_count = 1};
        struct interval found = budget_assess(plan.budgets, &rounds, &plan, false).overhead;
        assert_near(found.estimate, cases[i].estimate, 1e-5);
        assert_true(found.low <= found.estimate && found.estimate <= found.high);
        struct assessment all = answer_overall(&rounds, &plan, false);
        assert_int_equal(all.budget, cases[i].verdict);
        assert_int_equal(all.stop == STOP_NOT_YET, cases[i].verdict == BUDGET_UNDECIDED);
    }
    rounds_release(&rounds);
}

static void what_cannot_be_measured_neither_passes_nor_holds_up_the_run(void **state)
{
    struct rounds rounds = made_up_rounds();
    char *const readings[] = {"startup_seconds", "gc_pause_seconds"};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        struct budget budgets[] = {{NULL, readings[i], 1e9}, {NULL, RSS, 0.3}};
        struct comparison_plan plan = {
            .arms = arms, .precision = 1e-6, .budgets = budgets, .budget_count = 2};
        assert_non_null(budget_obstacle(budgets, &rounds));
        assert_int_equal(answer_overall(&rounds, &plan, false).budget, BUDGET_UNDECIDED);
        assert_int_equal(answer_overall(&rounds, &plan, false).stop, STOP_BUDGET);
    }
    rounds_release(&rounds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_limits_its_own_figure),
        cmocka_unit_test(what_cannot_be_measured_neither_passes_nor_holds_up_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
