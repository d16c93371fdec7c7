/* A heap works if one short pair of launches finishes in it. The sizes that are tried lie on a
 * fixed ladder, so that two searches mostly end on the same one. */
#include "run/smallest_heap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "os/os.h"

#define MB (1024.0 * 1024)
#define LOWEST_RUNG_MB 8
#define RUNGS_TO_DOUBLE 8
#define USUAL_FIRST_RUNG (5 * RUNGS_TO_DOUBLE)
#define MOST_OF_THE_MEMORY 0.4

enum finding {
    HEAP_WORKS,
    HEAP_IS_TOO_SMALL,
    FAILS_OTHERWISE,
};

struct search {
    const struct placement *placement;
    const char *folder;
    int highest_rung, trials;
    enum finding finding;
    bool is_broken;
    struct error *err;
};

static double bytes_at(int rung)
{
    /* A JVM rounds its heap up to 2 MB. */
    return 2 * MB * round(LOWEST_RUNG_MB / 2.0 * exp2((double)rung / RUNGS_TO_DOUBLE));
}

static void ignore_tick(void *context, const struct procedure_progress *progress)
{
}

static bool note_finding(void *context, json_t *entry, struct error *err)
{
    const json_t *failure = json_object_get(entry, "failure");
    const char *said[] = {document_get_text(failure, "reason"),
                          document_get_text(failure, "last_output")};
    enum finding *finding = context;
    *finding = failure ? FAILS_OTHERWISE : HEAP_WORKS;
    for (size_t i = 0; i < COUNT_OF(said); i++)
        if (said[i] && (strstr(said[i], "OutOfMemory") || strcasestr(said[i], "heap space") ||
                        strcasestr(said[i], "too small") || strstr(said[i], "make progress")))
            *finding = HEAP_IS_TOO_SMALL;
    return true;
}

static enum finding try_rung(struct search *search, const struct comparison_plan *plan, int rung)
{
    struct arm arms[SIDE_COUNT] = {plan->arms[SIDE_BASELINE], plan->arms[SIDE_PROFILED]};
    for (int side = 0; side < SIDE_COUNT; side++)
        arms[side].heap_bytes = arms[side].heap_multiple ? bytes_at(rung) : arms[side].heap_bytes;
    struct comparison_plan trial = *plan;
    trial.arms = arms;
    trial.exact_pairs = trial.lanes = 1;
    trial.tries_turns = false;
    if (isnan(trial.warmup_seconds))
        trial.warmup_seconds = arms->workload.shortest_warmup_seconds;
    char *folder =
        text_format("%s/heap-%02d-%.0fm", search->folder, ++search->trials, bytes_at(rung) / MB);
    search->is_broken = !comparison_measure(
        &trial, search->placement, folder, 0,
        &(struct comparison_listener){&search->finding, ignore_tick, note_finding}, search->err);
    free(folder);
    return search->finding;
}

static bool goes_on(const struct search *search)
{
    return !search->is_broken && !os_interrupted();
}

/* The lowest rung above `fails` that works, trying `rung` first. Where none works, it gives the
 * last that was tried, and the comparison then shows why. */
static int lowest_rung(struct search *search, const struct comparison_plan *plan, int fails,
                       int rung)
{
    for (; try_rung(search, plan, rung) != HEAP_WORKS; rung += RUNGS_TO_DOUBLE) {
        if (search->finding == FAILS_OTHERWISE || rung + RUNGS_TO_DOUBLE > search->highest_rung ||
            !goes_on(search))
            return rung;
        fails = rung;
    }
    while (rung - fails > 1 && goes_on(search)) {
        int middle = (fails + rung) / 2;
        *(try_rung(search, plan, middle) == HEAP_WORKS ? &rung : &fails) = middle;
    }
    return rung;
}

static bool needs_smallest(const struct comparison_plan *plan, const char *group)
{
    return (plan->arms[SIDE_BASELINE].heap_multiple || plan->arms[SIDE_PROFILED].heap_multiple) &&
           !plan->skip_reason && !plan->smallest_heap_bytes && strcmp(plan->heap_group, group) == 0;
}

static double search_group(struct search *search, const struct plan *all, const char *group)
{
    json_t *machine = placement_describe(search->placement);
    while (bytes_at(search->highest_rung + 1) <
           MOST_OF_THE_MEMORY * document_get_number(machine, "memory_bytes"))
        search->highest_rung++;
    json_decref(machine);
    struct words tried = {0};
    int rung = -1;
    for (size_t i = 0; i < all->count && goes_on(search); i++) {
        const struct comparison_plan *one = &all->comparisons[i];
        if (!needs_smallest(one, group) || words_contain(&tried, one->arms[SIDE_PROFILED].name))
            continue;
        rung = tried.count ? lowest_rung(search, one, rung - 1, rung)
                           : lowest_rung(search, one, -1, USUAL_FIRST_RUNG);
        words_add(&tried, one->arms[SIDE_PROFILED].name);
    }
    words_release(&tried);
    return bytes_at(rung);
}

static double known_from(const json_t *measured, const char *group)
{
    for (size_t i = 0; i < json_array_size(measured); i++)
        if (document_text_is(json_array_get(measured, i), "heap_group", group))
            return document_get_number(json_array_get(measured, i), "smallest_heap_bytes");
    return NAN;
}

bool smallest_heap_apply(const struct plan *all, const struct comparison_plan *plan,
                         const json_t *measured, const struct placement *placement,
                         const char *folder, struct error *err)
{
    const char *group = plan->heap_group;
    if (!group || !needs_smallest(plan, group))
        return true;
    struct search search = {placement, folder, .err = err};
    double smallest = known_from(measured, group);
    smallest = isnan(smallest) ? search_group(&search, all, group) : smallest;
    for (struct comparison_plan *one = all->comparisons; one < all->comparisons + all->count;
         one++) {
        if (!needs_smallest(one, group))
            continue;
        one->smallest_heap_bytes = smallest;
        for (struct arm *arm = one->arms; arm < one->arms + one->arm_count; arm++)
            if (arm->heap_multiple)
                arm->heap_bytes = 2 * MB * ceil(arm->heap_multiple * smallest / (2 * MB));
    }
    return !search.is_broken;
}
