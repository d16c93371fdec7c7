#include "run/describe_jvms.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"

static const char *gc_of(const struct round *round, const struct comparison_plan *plan,
                         enum side side)
{
    return round->sides[side].gc ? round->sides[side].gc : plan->arms[side].gc;
}

void describe_jvms(json_t *entry, const struct rounds *rounds, const struct comparison_plan *plan)
{
    const struct launch_record *launch =
        rounds->count ? &rounds->items->sides[SIDE_PROFILED] : NULL;
    if (!launch || !launch->program)
        return;
    const char *baseline = gc_of(rounds->items, plan, SIDE_BASELINE),
               *profiled = gc_of(rounds->items, plan, SIDE_PROFILED);
    json_object_update_new(
        entry, json_pack("{so so so}", "measured_jvm", document_text(launch->program), "other_jvms",
                         document_words(&launch->other_programs), "gc",
                         strcmp(baseline, profiled) == 0
                             ? document_text(profiled)
                             : document_take_text(text_format("%s vs %s", baseline, profiled))));
    if (!launch->other_programs.count)
        return;
    char *others = words_join(&launch->other_programs, ", ");
    json_array_append_new(
        json_object_get(entry, "warnings"),
        document_take_text(text_format(
            "the flags also reached other JVMs (%s), which may write over a profiler's files; to "
            "give them to one alone, put {flags} in the command or in a variable of --env",
            others)));
    free(others);
}
