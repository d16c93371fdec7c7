#include "cli/dry_run.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/secrets.h"
#include "estimate/timing.h"
#include "reports/grid.h"
#include "reports/wording.h"
#include "run/describe.h"

static char *describe_span(struct span_of_time span)
{
    bool in_minutes = span.most_seconds >= 600 && isfinite(span.most_seconds);
    double scale = in_minutes ? 60 : 1;
    return isinf(span.most_seconds)
               ? text_format("%.0f s and as long as your command takes", span.least_seconds)
               : text_format("%.0f to %.0f %s", span.least_seconds / scale,
                             span.most_seconds / scale, in_minutes ? "min" : "s");
}

static void add_comparison(struct grid *grid, const struct comparison_plan *plan,
                           struct span_of_time *total)
{
    json_t *identity = describe_identity(plan);
    secrets_mask_document(identity);
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, wording_full_label(identity));
    json_decref(identity);
    if (plan->skip_reason) {
        grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_format("skipped: %s", plan->skip_reason));
        return;
    }
    struct span_of_time span = timing_expected(plan);
    *total = (struct span_of_time){total->least_seconds + span.least_seconds,
                                   total->most_seconds + span.most_seconds};
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(schedule_names[plan->schedule]));
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, describe_span(span));
}

bool dry_run(struct plan *plan, const struct run_options *options, struct error *err)
{
    const struct run_tests *tests = options->tests ? options->tests : &(struct run_tests){0};
    struct placement *placement = placement_create(err);
    bool ok = placement && run_resolve(plan, tests, placement, err);
    placement_destroy(placement);
    if (!ok)
        return false;
    struct grid grid = {0};
    struct span_of_time total = {0};
    for (size_t index = 0, tested = 0; index < plan->count + tests->count; index++) {
        bool is_test = run_test_is_next(tests, tested, index - tested);
        tested += is_test;
        if (!run_has_turn(options, index))
            continue;
        grid_add(&grid, ALIGN_RIGHT, COLOUR_NONE, text_format("%zu", index + 1));
        char *name = is_test ? secrets_mask(tests->items[tested - 1].name) : NULL;
        if (name)
            grid_add(&grid, ALIGN_LEFT, COLOUR_NONE, wording_one_line(name));
        else
            add_comparison(&grid, &plan->comparisons[index - tested], &total);
        free(name);
        grid_end_row(&grid);
    }
    grid_print(&grid, "", stdout);
    char *span = describe_span(total);
    printf("\nThe comparisons take %s, the less the quieter the machine.%s\n", span,
           tests->count ? " The tests' time is not known." : "");
    free(span);
    return true;
}
