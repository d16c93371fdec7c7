#include "run/explanation.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "estimate/columns.h"
#include "explain/explain.h"
#include "model/placeholders.h"
#include "os/os.h"

#define LIBRARY "libtare.so"
#define PROFILE "explain.tare"
/* The threads' names tell the JIT from the GC. */
#define SAMPLER_OPTIONS "cpu=4000000,cpu.by_thread,file=" PLAIN_FOLDER_PLACEHOLDER "/" PROFILE
#define PAIRS 5
#define CPU_SECONDS_A_WINDOW 3
#define LONGEST_WINDOW_SECONDS 20

struct explanation {
    const struct procedure_hooks *hooks;
    json_t *found;
    struct error why_not;
};

static void measure(void *context, struct round_order *orders, size_t count,
                    struct round_answer *answers)
{
    const struct procedure_hooks *hooks = ((struct explanation *)context)->hooks;
    for (size_t i = 0; i < count; i++)
        orders[i].wants_fixed_cost = orders[i].keeps_detail = false;
    hooks->measure(hooks->context, orders, count, answers);
}

static void tick(void *context, const struct procedure_progress *progress)
{
    const struct procedure_hooks *hooks = ((struct explanation *)context)->hooks;
    struct procedure_progress explaining = *progress;
    explaining.phase = "explaining";
    hooks->tick(hooks->context, &explaining);
}

static json_t *explain_rounds(const struct rounds *rounds, struct error *err)
{
    struct words paths = {0};
    struct explain_launch *launches = memory_new(SIDE_COUNT * rounds->count + 1, sizeof *launches);
    for (size_t i = 0; i < SIDE_COUNT * rounds->count; i++) {
        const struct launch_record *one =
            &rounds->items[i % rounds->count].sides[i / rounds->count];
        words_take(&paths, text_format("%s/" PROFILE, one->folder));
        launches[i] = (struct explain_launch){
            paths.items[i], (int64_t)(one->window_start_epoch_seconds * NS_PER_SECOND),
            (int64_t)(one->window_end_epoch_seconds * NS_PER_SECOND), one->operations};
    }
    json_t *found =
        explain_difference((struct explain_arm){launches, rounds->count},
                           (struct explain_arm){launches + rounds->count, rounds->count}, err);
    free(launches);
    words_release(&paths);
    return found;
}

static bool conclude(void *context, const struct outcome *outcome, struct error *err)
{
    struct explanation *explanation = context;
    if (outcome->failure.reason)
        error_set(&explanation->why_not, "a launch with the sampler failed: %s",
                  outcome->failure.reason);
    else if (outcome->interrupted)
        error_set(&explanation->why_not, "the run was interrupted");
    else if (outcome->rounds.count && outcome->rounds.items->ran_to_exit)
        error_set(&explanation->why_not,
                  "the program ends before a window; give it more iterations");
    else if (procedure_is_over(outcome))
        explanation->found = explain_rounds(&outcome->rounds, &explanation->why_not);
    return !*explanation->why_not.message;
}

/* A server that is mostly idle needs longer for as many samples. */
static double window_seconds(const struct outcome *timed, const struct comparison_plan *plan)
{
    const struct rounds *rounds = &timed->rounds;
    double cores = rounds_reading_mean(rounds, SIDE_BASELINE, "utilisation") * plan->arms->cores;
    return fmax(column_mean(COLUMN(rounds, sides[SIDE_BASELINE].window_seconds)),
                fmin(CPU_SECONDS_A_WINDOW / cores, LONGEST_WINDOW_SECONDS));
}

static bool has_own_agent(const struct arm *arm)
{
    for (size_t i = 0; i < arm->profiler.evidence_count; i++)
        if (arm->profiler.evidence[i].kind == EVIDENCE_JOURNAL)
            return true;
    return false;
}

static void sample_arms(struct explanation *explanation, const char *library,
                        const struct outcome *timed, const struct comparison_plan *plan)
{
    struct arm arms[SIDE_COUNT] = {plan->arms[SIDE_BASELINE], plan->arms[SIDE_PROFILED]};
    struct comparison_plan sampled = *plan;
    sampled.arms = arms;
    sampled.exact_pairs = PAIRS;
    sampled.trade = TRADE_OFF;
    sampled.tries_turns = false;
    sampled.budget_count = sampled.probes.count = 0;
    if (isnan(plan->window_seconds) && !plan->times_whole_process)
        sampled.window_seconds = window_seconds(timed, plan);
    for (int side = 0; side < SIDE_COUNT; side++) {
        arms[side].flags = (struct words){0};
        words_take(&arms[side].flags, text_format("-agentpath:%s=" SAMPLER_OPTIONS, library));
        words_extend(&arms[side].flags, &plan->arms[side].flags);
    }
    procedure_run(&sampled, (uint64_t)os_epoch_ns(),
                  &(struct procedure_hooks){explanation, measure, tick, conclude},
                  &(struct error){0});
    for (int side = 0; side < SIDE_COUNT; side++)
        words_release(&arms[side].flags);
}

void explanation_add(json_t *entry, const struct outcome *timed, const struct comparison_plan *plan,
                     const struct procedure_hooks *hooks)
{
    struct explanation explanation = {hooks};
    char *library = files_shipped(LIBRARY);
    if (access(library, R_OK) != 0)
        error_set(&explanation.why_not, "its sampler, tare's agent, is built only for Linux");
    else if (has_own_agent(&plan->arms[SIDE_BASELINE]) || has_own_agent(&plan->arms[SIDE_PROFILED]))
        error_set(&explanation.why_not, "its sampler is tare's agent, which a side has already");
    else
        sample_arms(&explanation, library, timed, plan);
    if (explanation.found)
        json_object_update_new(entry, explanation.found);
    else
        json_object_set_new(entry, "explanation_unavailable",
                            document_text(explanation.why_not.message));
    free(library);
}
