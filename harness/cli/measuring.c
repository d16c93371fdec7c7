#include "cli/measuring.h"

#include <string.h>

#include "base/document.h"
#include "reports/checks.h"
#include "reports/terminal/progress.h"
#include "reports/terminal/tap.h"
#include "reports/terminal/terminal.h"
#include "run/run.h"

struct audience {
    struct progress progress;
    FILE *tap;
};

static void begin(void *context, size_t count)
{
    struct audience *audience = context;
    audience->progress = progress_start(stderr, count);
    if (audience->tap)
        tap_print_plan(count, audience->tap);
}

static void tick(void *context, const json_t *entry, const struct procedure_progress *now)
{
    struct audience *audience = context;
    progress_tick(&audience->progress, entry, now->pair, now->phase, now->seconds_left);
}

static void update(void *context, const json_t *entry)
{
    struct audience *audience = context;
    progress_pair_done(&audience->progress, entry);
    if (!document_get_text(entry, "stopped_by"))
        return;
    progress_clear(&audience->progress);
    if (audience->tap)
        tap_print_comparison(audience->progress.number, entry, audience->tap);
    audience->progress.number++;
}

static void skip(void *context, const json_t *entry)
{
    struct audience *audience = context;
    if (audience->tap)
        tap_print_skip(audience->progress.number, entry, audience->tap);
    audience->progress.number++;
}

static void test_done(void *context, const json_t *entry)
{
    struct audience *audience = context;
    tap_print_test(audience->progress.number++, entry, audience->tap);
}

enum exit_code measuring_run(struct plan *plan, const struct arguments *arguments,
                             struct run_options options, json_t **result, struct error *err)
{
    const struct measuring_settings *settings = arguments->settings;
    struct audience audience = {.tap = options.tests ? stdout : NULL};
    options.out = settings->out;
    options.command_line = &arguments->all;
    options.fields = options.fields ? json_copy(options.fields) : json_object();
    bool ok = keeping_label(&settings->keeping, options.fields, err) &&
              keeping_check_store(&settings->keeping, err) &&
              run_measure(plan, &options,
                          &(struct run_listener){&audience, begin, tick, update, skip, test_done},
                          result, err);
    json_decref(options.fields);
    progress_clear(&audience.progress);
    if (ok && !document_text_is(*result, "state", "complete"))
        ok = error_set(err, "interrupted; what was measured is saved");
    ok = (!*result || keeping_finish(&settings->keeping, *result, ok ? err : &(struct error){0})) &&
         ok;
    return ok ? checks_exit_code(*result) : err->code;
}

bool measuring_read_long_run(const struct measuring_settings *settings, struct run_options *out,
                             struct error *err)
{
    int end = 0;
    if (settings->shard &&
        (strchr(settings->shard, '-') ||
         sscanf(settings->shard, "%6zu /%6zu%n", &out->shard, &out->shard_count, &end) != 2 ||
         settings->shard[end] || out->shard < 1 || out->shard > out->shard_count))
        return error_input(err, "--shard takes I/N with I from 1 to N, as in 2/4, and not \"%s\"",
                           settings->shard);
    if (settings->shard && settings->keeping.store)
        return error_input(err, "a shard is only a part of a run; give --store to tare merge");
    out->resume = settings->resume;
    return !settings->resume || settings->out ||
           error_input(err, "--resume needs the run's folder; name it with --out");
}

void measuring_print(const json_t *result, bool with_details, bool as_json)
{
    if (result && as_json) {
        terminal_print_verdicts(result, stderr);
        terminal_print_footer(result, "", stderr);
        document_print(result, stdout);
    } else if (result) {
        terminal_print(result, with_details, stdout);
    }
}
