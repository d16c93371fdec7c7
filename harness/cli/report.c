#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/result.h"
#include "cli/report_gc.h"
#include "cli/runs.h"
#include "reports/history/history.h"
#include "reports/page/page.h"

struct settings {
    const char *output, *store;
};

static const struct option_spec options[] = {
    {"output", OPTION_TEXT, offsetof(struct settings, output), "FILE.html",
     "where to write (report.html, in the folder of a single run)", 'o'},
    {"store", OPTION_TEXT, offsetof(struct settings, store), "FILE.db", "also draw this history"},
    {0},
};

static char *default_path(const struct words *runs)
{
    struct stat status;
    bool is_one_folder =
        runs->count == 1 && stat(runs->items[0], &status) == 0 && S_ISDIR(status.st_mode);
    return text_format("%s/" RESULT_REPORT_NAME, is_one_folder ? runs->items[0] : ".");
}

static enum exit_code report_gc(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    const char *path = settings->output ? settings->output : "./" RESULT_REPORT_NAME;
    if (settings->store)
        error_input(err, "--store goes with runs, not with a GC log or a recording");
    else if (report_gc_write(&arguments->operands, path, err))
        printf("Report: %s\n", path);
    return err->code;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (report_gc_recognises(arguments->operands.items[i]))
            return report_gc(arguments, err);
    json_t *results = runs_load(arguments, settings->store ? 0 : 1, SIZE_MAX, err);
    struct store *store =
        results && settings->store ? store_open(settings->store, false, err) : NULL;
    json_t *history =
        store ? history_examine(store, (struct history_request){.with_nights = true}, err) : NULL;
    char *path =
        settings->output ? text_copy(settings->output) : default_path(&arguments->operands);
    bool ok = results && (history || !settings->store) && page_write(path, results, history, err);
    if (ok)
        printf("Report: %s\n", path);
    free(path);
    store_close(store);
    json_decref(history);
    json_decref(results);
    return ok ? EXIT_ALL_HELD : err->code;
}

const struct command report_command = {
    .name = "report",
    .summary = "Write runs, GC logs or recordings as one HTML page that needs no network",
    .operands = "RUN... | GC_LOG... | RECORDING...",
    .example = "tare report monday tuesday --store nightly.db -o week.html",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
