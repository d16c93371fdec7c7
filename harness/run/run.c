#include "run/run.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/result.h"
#include "base/secrets.h"
#include "base/units.h"
#include "os/facts.h"
#include "os/os.h"
#include "run/describe.h"
#include "run/entries.h"
#include "run/folder.h"
#include "run/header.h"
#include "run/offload.h"
#include "run/smallest_heap.h"

struct run {
    struct run_folder folder;
    const struct run_options *options;
    const struct run_listener *listener;
    const struct placement *placement;
    json_t *result;
    struct offload *offload; /* NULL while the result holds every entry itself */
    const struct comparison_plan *measuring;
    size_t current; /* the place in the plan of what is running */
    int64_t began_ns, saved_ns;
    struct cpu_ticks ticks_before;
};

static json_t *ignored_variables(void)
{
    const struct words *variables = jdk_option_variables();
    json_t *ignored = json_array();
    for (size_t i = 0; i < variables->count; i++)
        if (getenv(variables->items[i]))
            json_array_append_new(ignored, json_string(variables->items[i]));
    return ignored;
}

static bool save(struct run *run, struct error *err)
{
    struct os_usage usage = os_own_usage();
    json_object_set_new(run->result, "harness",
                        json_pack("{sf sf sI}", "seconds",
                                  (double)(os_monotonic_ns() - run->began_ns) / NS_PER_SECOND,
                                  "cpu_seconds", (double)usage.cpu_ns / NS_PER_SECOND,
                                  "peak_rss_bytes", (json_int_t)usage.peak_rss_bytes));
    if (!run->options->measures_elsewhere)
        json_object_set_new(json_object_get(json_object_get(run->result, "machine"), "facts"),
                            "steal_share", facts_steal_share("", run->ticks_before));
    bool saved = run->offload
                     ? offload_save(run->offload, run->result, run->folder.result_path, err)
                     : files_replace_json(run->folder.result_path, run->result, err);
    run->saved_ns = os_monotonic_ns();
    return saved;
}

static void tick(void *context, const struct procedure_progress *progress)
{
    const struct run *run = context;
    run->listener->tick(run->listener->context,
                        entries_find(run->result, ENTRIES_COMPARISONS, run->current), progress);
}

static bool update(void *context, json_t *entry, struct error *err)
{
    struct run *run = context;
    bool has_begun = entries_find(run->result, ENTRIES_COMPARISONS, run->current) != NULL;
    entries_put(run->result, ENTRIES_COMPARISONS, run->current, entry);
    if (run->options->inputs && result_is_finished(entry))
        inputs_add_comparison(run->options->inputs, run->measuring);
    bool saved = save(run, err);
    if (has_begun)
        run->listener->update(run->listener->context, entry);
    return saved && run_folder_check_room(&run->folder, err);
}

static char *folder_named(const struct run *run, const char *prefix, const char *subject,
                          const char *profiler)
{
    char *first = secrets_mask(subject), *second = profiler ? secrets_mask(profiler) : NULL;
    char *name = second
                     ? text_format("%s%02zu-%.30s-%.30s", prefix, run->current + 1, first, second)
                     : text_format("%s%02zu-%.50s", prefix, run->current + 1, first);
    free(first);
    free(second);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '-';
    char *folder = text_format("%s/%s", run->folder.launches_path, name);
    free(name);
    return folder;
}

static bool measure_one(struct run *run, const struct plan *all, const struct comparison_plan *plan,
                        struct error *err)
{
    if (plan->skip_reason) {
        json_t *entry = describe_identity(plan);
        json_object_set_new(entry, "reason", document_text(plan->skip_reason));
        entries_put(run->result, ENTRIES_SKIPPED, run->current, entry);
        run->listener->skip(run->listener->context, entry);
        json_decref(entry);
        return true;
    }
    char *folder = folder_named(run, "", plan->arms->workload.name,
                                plan->versus ? plan->arms[SIDE_PROFILED].name
                                             : plan->arms[SIDE_PROFILED].profiler.name);
    run->measuring = plan;
    bool ok = smallest_heap_apply(all, plan, json_object_get(run->result, "comparisons"),
                                  run->placement, folder, err) &&
              comparison_measure(plan, run->placement, folder, (uint64_t)os_epoch_ns(),
                                 &(struct comparison_listener){run, tick, update}, err);
    offload_put_away(run->offload, run->result, run->current);
    free(folder);
    return ok;
}

static bool test_one(struct run *run, const struct run_test *test, struct error *err)
{
    char *folder = folder_named(run, "test-", test->name, NULL);
    json_t *entry = test->run(test, folder, err);
    free(folder);
    if (!entry)
        return false;
    inputs_add_test(run->options->inputs, entry);
    entries_put(run->result, ENTRIES_TESTS, run->current, entry);
    /* Thousands of quick tests would otherwise spend their time rewriting the result. */
    bool saved = os_monotonic_ns() - run->saved_ns < NS_PER_SECOND / 10 ||
                 (save(run, err) && run_folder_check_room(&run->folder, err));
    run->listener->test_done(run->listener->context, entry);
    json_decref(entry);
    return saved;
}

/* Announces what an earlier run or another machine has done already. */
static bool replay(const struct run *run)
{
    const struct run_listener *listener = run->listener;
    void (*const announce[ENTRIES_LISTS])(void *, const json_t *) = {
        listener->update, listener->skip, listener->test_done};
    for (int list = 0; list < ENTRIES_LISTS; list++) {
        const json_t *entry = entries_find(run->result, list, run->current);
        if (entry) {
            announce[list](listener->context, entry);
            return true;
        }
    }
    return false;
}

bool run_has_turn(const struct run_options *options, size_t index)
{
    return !options->shard_count || index % options->shard_count == options->shard - 1;
}

bool run_test_is_next(const struct run_tests *tests, size_t tested, size_t measured)
{
    return tested < tests->count && tests->items[tested].comparisons_before == measured;
}

static bool take_turns(struct run *run, const struct plan *plan, const struct run_tests *tests,
                       struct error *err)
{
    size_t measured = 0, tested = 0, turns = 0;
    for (size_t i = 0; i < plan->count + tests->count; i++)
        turns += run_has_turn(run->options, i);
    run->listener->begin(run->listener->context, turns);
    bool ok = true;
    for (; ok && !os_interrupted() && run->current < plan->count + tests->count; run->current++) {
        bool is_test = run_test_is_next(tests, tested, measured);
        if (run_has_turn(run->options, run->current) && !replay(run))
            ok = run->options->measures_elsewhere
                     ? error_set(err, "no part holds entry %zu", run->current + 1)
                 : is_test ? test_one(run, &tests->items[tested], err)
                           : measure_one(run, plan, &plan->comparisons[measured], err);
        *(is_test ? &tested : &measured) += 1;
    }
    return ok;
}

static bool measure_all(struct run *run, const struct plan *plan, const struct run_tests *tests,
                        struct error *err)
{
    const struct run_options *options = run->options;
    os_watch_interrupts();
    bool ok = save(run, err) && (!options->before || options->before(options->context, run->result,
                                                                     run->placement, err));
    os_prefer_prompt_wakeups();
    ok = ok && (run->offload = offload_create(run->folder.path, err)) &&
         take_turns(run, plan, tests, err);
    bool is_whole = !run->offload || offload_bring_back(run->offload, run->result, err);
    offload_destroy(run->offload);
    run->offload = NULL;
    if (!is_whole) {
        json_decref(run->result);
        run->result = NULL;
        return false;
    }
    if (options->after)
        options->after(run->result);
    entries_close(run->result);
    json_object_set_new(run->result, "state",
                        json_string(ok && !os_interrupted() ? "complete" : "interrupted"));
    return save(run, ok ? err : &(struct error){0}) && ok;
}

bool run_resolve(struct plan *plan, const struct run_tests *tests,
                 const struct placement *placement, struct error *err)
{
    return !plan->count || (placement_require_real(placement, err) &&
                            plan_resolve(plan, placement, !tests->count, err));
}

static bool take_up(struct run *run, struct error *err)
{
    json_t *earlier = result_load(run->folder.result_path, err);
    const char *name;
    json_t *digest;
    json_object_foreach (json_object_get(earlier, "inputs"), name, digest)
        inputs_add_path(run->options->inputs, name);
    bool ok = earlier && entries_adopt(run->result, earlier, false, err);
    if (ok && !json_equal(json_object_get(earlier, "shard"), json_object_get(run->result, "shard")))
        ok = error_input(err, "%s holds another shard", run->folder.path);
    if (earlier && !ok) {
        struct error cause = *err;
        error_input(err, "cannot resume: %s; undo the change, or drop --resume to measure anew",
                    cause.message);
    }
    entries_note_machine(run->result, earlier);
    json_object_set(run->result, "id", json_object_get(earlier, "id"));
    json_object_set(run->result, "started", json_object_get(earlier, "started"));
    json_object_update_missing(json_object_get(run->result, "labels"),
                               json_object_get(earlier, "labels"));
    json_decref(earlier);
    return ok;
}

static void note_jdks(struct inputs *inputs, struct plan *plan, const struct run_tests *tests)
{
    for (size_t i = 0; i < plan->count; i++)
        for (size_t k = 0; k < plan->comparisons[i].arm_count; k++) {
            const struct arm *arm = &plan->comparisons[i].arms[k];
            inputs_add_jdk(inputs, arm->wanted_jdk, arm->jdk);
        }
    const struct jdk *usual =
        tests->count ? jdks_find(&plan->jdks, NULL, &(struct error){0}) : NULL;
    if (usual)
        inputs_add_jdk(inputs, NULL, usual);
}

/* So that a run which ends early, or is killed, can say what never ran. */
static json_t *name_entries(const struct plan *plan, const struct run_tests *tests)
{
    json_t *names = json_array();
    for (size_t measured = 0, tested = 0; measured + tested < plan->count + tests->count;) {
        if (run_test_is_next(tests, tested, measured)) {
            json_array_append_new(names, document_text(tests->items[tested++].name));
            continue;
        }
        const struct comparison_plan *one = &plan->comparisons[measured++];
        const struct arm *arm = &one->arms[SIDE_PROFILED];
        json_array_append_new(
            names, arm->jdk && arm->gc ? document_take_text(text_format("%s, JDK %d, %s", one->name,
                                                                        arm->jdk->major, arm->gc))
                                       : document_text(one->name));
    }
    return names;
}

static bool open_result(struct run *run, struct plan *plan, const struct run_tests *tests,
                        struct error *err)
{
    const struct run_options *options = run->options;
    size_t planned = plan->count + tests->count;
    if (!run_folder_claim(&run->folder, options->out, err))
        return false;
    run->result = header_create(run->folder.path, options->command_line, run->placement);
    json_object_update_new(run->result,
                           json_pack("{so sI sn s{} s[] s[] s[]}", "ignored_variables",
                                     ignored_variables(), "planned", (json_int_t)planned, "shard",
                                     "harness", "comparisons", "skipped", "tests"));
    json_object_set_new(run->result, "planned_names", name_entries(plan, tests));
    json_object_update(run->result, options->fields);
    secrets_mask_document(run->result);
    if (options->inputs && !options->measures_elsewhere)
        note_jdks(options->inputs, plan, tests);
    if (options->inputs)
        json_object_set(run->result, "inputs", options->inputs->digests);
    if (options->shard_count)
        json_object_set_new(run->result, "shard",
                            json_pack("{sI sI}", "number", (json_int_t)options->shard, "count",
                                      (json_int_t)options->shard_count));
    bool resumes = options->resume && run_folder_has_result(&run->folder);
    if ((!resumes || take_up(run, err)) && run_folder_keep_result(&run->folder, resumes, err))
        return true;
    json_decref(run->result);
    run->result = NULL;
    return false;
}

bool run_measure(struct plan *plan, const struct run_options *options,
                 const struct run_listener *listener, json_t **result, struct error *err)
{
    const struct run_tests *tests = options->tests ? options->tests : &(struct run_tests){0};
    struct placement *placement = placement_create(err);
    struct run run = {.options = options,
                      .folder.lock_fd = -1,
                      .listener = listener,
                      .placement = placement,
                      .began_ns = os_monotonic_ns(),
                      .ticks_before = facts_cpu_ticks("")};
    bool ok = placement &&
              (options->measures_elsewhere || run_resolve(plan, tests, placement, err)) &&
              open_result(&run, plan, tests, err) && measure_all(&run, plan, tests, err);
    *result = run.result;
    run_folder_release(&run.folder);
    placement_destroy(placement);
    return ok;
}
