#include "measure/run.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>

#include "base/document.h"
#include "base/facts.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/units.h"
#include "measure/curves.h"
#include "measure/outcome.h"
#include "measure/run_folder.h"
#include "measure/survey.h"

struct run {
    struct run_folder folder;
    const struct run_options *options;
    const struct run_listener *listener;
    json_t *result, *comparisons;
    size_t current; /* the index of the running comparison's entry */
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

static json_t *describe_machine(const struct placement *placement)
{
    json_t *machine = placement_describe(placement);
    json_object_set_new(machine, "facts", facts_read(""));
    return machine;
}

static json_t *new_result(const struct run_folder *folder, const struct placement *placement,
                          const struct words *command_line)
{
    char started[32];
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return json_pack("{si ss ss so so ss so so s{} s[] s[] s[]}", "format", RESULT_FORMAT, "tare",
                     TARE_VERSION, "started", started, "command", document_words(command_line),
                     "folder", document_text(folder->path), "state", "running", "machine",
                     describe_machine(placement), "ignored_variables", ignored_variables(),
                     "harness", "comparisons", "skipped", "tests");
}

static bool save(struct run *run, struct error *err)
{
    struct os_usage usage = os_own_usage();
    json_object_set_new(run->result, "harness",
                        json_pack("{sf sf sI}", "seconds",
                                  (double)(os_monotonic_ns() - run->began_ns) / NS_PER_SECOND,
                                  "cpu_seconds", (double)usage.cpu_ns / NS_PER_SECOND,
                                  "peak_rss_bytes", (json_int_t)usage.peak_rss_bytes));
    json_object_set_new(json_object_get(json_object_get(run->result, "machine"), "facts"),
                        "steal_share", facts_steal_share("", run->ticks_before));
    bool saved = files_replace_json(run->folder.result_path, run->result, err);
    run->saved_ns = os_monotonic_ns();
    return saved;
}

static void tick(void *context, const struct comparison_progress *progress)
{
    const struct run *run = context;
    run->listener->tick(run->listener->context, json_array_get(run->comparisons, run->current),
                        progress);
}

static bool update(void *context, json_t *entry, struct error *err)
{
    struct run *run = context;
    if (json_array_size(run->comparisons) == run->current) {
        json_array_append(run->comparisons, entry);
        return save(run, err);
    }
    json_array_set(run->comparisons, run->current, entry);
    bool saved = save(run, err);
    run->listener->update(run->listener->context, entry);
    return saved;
}

/* Frees the name. */
static char *folder_named(const struct run *run, char *name)
{
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '-';
    char *folder = text_format("%s/%s", run->folder.launches_path, name);
    free(name);
    return folder;
}

static bool measure_one(struct run *run, const struct comparison_plan *plan,
                        const struct placement *placement, struct error *err)
{
    if (plan->skip_reason) {
        json_t *entry = outcome_identity(plan);
        json_object_set_new(entry, "reason", document_text(plan->skip_reason));
        json_array_append_new(json_object_get(run->result, "skipped"), entry);
        run->listener->skip(run->listener->context, entry);
        return true;
    }
    run->current = json_array_size(run->comparisons);
    char *folder =
        folder_named(run, text_format("%02zu-%.30s-%.30s", run->current + 1, plan->workload.name,
                                      plan->profilers[SIDE_PROFILED].name));
    bool ok = comparison_measure(plan, placement, folder, (uint64_t)os_epoch_ns(),
                                 &(struct comparison_listener){run, tick, update}, err);
    free(folder);
    return ok;
}

static bool test_one(struct run *run, const struct run_test *test, struct error *err)
{
    json_t *entries = json_object_get(run->result, "tests");
    char *folder = folder_named(
        run, text_format("test-%02zu-%.50s", json_array_size(entries) + 1, test->name));
    json_t *entry = test->run(test, folder, err);
    free(folder);
    if (!entry)
        return false;
    json_array_append_new(entries, entry);
    /* Thousands of quick tests would otherwise spend their time rewriting the result. */
    bool saved = os_monotonic_ns() - run->saved_ns < NS_PER_SECOND / 10 || save(run, err);
    run->listener->test_done(run->listener->context, entry);
    return saved;
}

static bool measure_all(struct run *run, const struct plan *plan, const struct run_tests *tests,
                        const struct placement *placement, struct error *err)
{
    os_watch_interrupts();
    if (run->options->before)
        run->options->before(run->result, placement);
    os_prefer_prompt_wakeups();
    run->listener->begin(run->listener->context, plan->count + tests->count);
    bool ok = true;
    size_t measured = 0, tested = 0;
    while (ok && !os_interrupted() && measured + tested < plan->count + tests->count) {
        if (tested < tests->count && tests->items[tested].comparisons_before == measured)
            ok = test_one(run, &tests->items[tested++], err);
        else
            ok = measure_one(run, &plan->comparisons[measured++], placement, err);
    }
    if (run->options->after)
        run->options->after(run->result, placement);
    json_object_set_new(run->result, "curves", curves_of(run->comparisons));
    json_object_set_new(run->result, "rankings", survey_rankings(run->comparisons));
    json_object_set_new(run->result, "chance", survey_chance(run->comparisons));
    json_object_set_new(run->result, "state",
                        json_string(ok && !os_interrupted() ? "complete" : "interrupted"));
    return ok && save(run, err);
}

/* Comparisons that must all be skipped are an error only if there is no test to run either. */
static bool resolve(struct plan *plan, const struct run_tests *tests,
                    const struct placement *placement, struct error *err)
{
    if (!plan->count)
        return true;
    if (!placement_require_real(placement, err))
        return false;
    if (plan_resolve(plan, placement, err))
        return true;
    for (size_t i = 0; i < plan->count; i++)
        if (!tests->count || !plan->comparisons[i].skip_reason)
            return false;
    *err = (struct error){0};
    return true;
}

bool run_measure(struct plan *plan, const struct run_options *options,
                 const struct run_listener *listener, json_t **result, struct error *err)
{
    const struct run_tests *tests = options->tests ? options->tests : &(struct run_tests){0};
    struct run run = {.options = options,
                      .folder.lock_fd = -1,
                      .listener = listener,
                      .began_ns = os_monotonic_ns(),
                      .ticks_before = facts_cpu_ticks("")};
    struct placement *placement = placement_create(err);
    bool ok = placement && resolve(plan, tests, placement, err) &&
              run_folder_open(&run.folder, options->out, err);
    if (ok) {
        run.result = new_result(&run.folder, placement, options->command_line);
        run.comparisons = json_object_get(run.result, "comparisons");
        ok = measure_all(&run, plan, tests, placement, err);
    }
    *result = run.result;
    run_folder_release(&run.folder);
    placement_destroy(placement);
    return ok;
}
