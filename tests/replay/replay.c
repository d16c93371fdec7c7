/* replay SCENARIO RECORDED.jsonl: puts recorded launches through today's plan, procedure and
 * result, and prints a line like the recorded one for each comparison. */
#include <stdio.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "plan/arm_flags.h"
#include "run/describe.h"
#include "script/script.h"

struct replay {
    const struct comparison_plan *plan;
    const json_t *records;
    json_t *entry;
};

static void give_recorded_round(void *context, struct round_order *order, size_t count,
                                struct round_answer *answer)
{
    const struct replay *replay = context;
    const json_t *record = json_array_get(replay->records, order->number - 1);
    struct round round = {0};
    struct error err;
    bool ok = codec_read(&round_shape, record, &round, &err);
    *answer = round_failed(ok ? NULL : err.message);
    if (ok)
        rounds_add(&answer->rounds, &round);
}

static bool keep_entry(void *context, const struct outcome *outcome, struct error *err)
{
    struct replay *replay = context;
    json_decref(replay->entry);
    replay->entry = describe_outcome(outcome, replay->plan);
    return true;
}

static json_t *command_of(const struct arm *arm)
{
    struct words all = {0}, arguments = arm_arguments(arm, false);
    if (arm->profiler.environment.count)
        words_add(&all, "env");
    words_extend(&all, &arm->profiler.environment);
    words_add(&all, "java");
    words_extend(&all, &arguments);
    return document_take_text(words_join(&all, " "));
}

int main(int argc, char **argv)
{
    struct error err = {0};
    struct plan plan = {0};
    struct placement *placement = placement_create(&err);
    FILE *recorded = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!placement || !recorded ||
        !script_load_scenario(argv[1], NULL, &plan, &(struct run_tests){0}, &(struct words){0},
                              &err) ||
        !plan_resolve(&plan, placement, true, &err)) {
        fprintf(stderr, "replay SCENARIO RECORDED.jsonl: %s\n", err.message);
        exit(1);
    }
    for (size_t i = 0; i < plan.count; i++) {
        const struct comparison_plan *one = &plan.comparisons[i];
        json_t *line = json_loadf(recorded, JSON_DISABLE_EOF_CHECK, NULL);
        struct replay replay = {
            one, json_object_get(json_object_get(line, "comparison"), "pair_records")};
        procedure_run(one, 0,
                      &(struct procedure_hooks){&replay, give_recorded_round, NULL, keep_entry},
                      &err);
        json_dumpf(json_pack("{s[oo] so}", "commands", command_of(&one->arms[SIDE_BASELINE]),
                             command_of(&one->arms[SIDE_PROFILED]), "comparison", replay.entry),
                   stdout, JSON_COMPACT);
        putchar('\n');
    }
    exit(0);
}
