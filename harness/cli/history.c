#include "reports/history/history.h"

#include "base/document.h"
#include "base/result.h"
#include "cli/keeping.h"

struct settings {
    struct keeping_settings keeping;
    struct words added, filters;
    bool check, accept, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    KEEPING_OPTIONS(0),
    {"add", OPTION_LIST, AT(added), "RUN", "record this run first; may repeat"},
    {"filter", OPTION_LIST, AT(filters), "TEXT", "only series that have this in their name"},
    {"check", OPTION_SWITCH, AT(check), NULL, "exit with 1 if there is a new regression"},
    {"accept", OPTION_SWITCH, AT(accept), NULL, "the changes so far are known, and no longer new"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the series as JSON"},
    {0},
};

static bool add_runs(const struct settings *settings, const struct words *paths,
                     struct store *store, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        json_t *result = result_load(paths->items[i], err);
        json_t *addition = result && keeping_label(&settings->keeping, result, err)
                               ? store_add(store, result, err)
                               : NULL;
        ok = addition != NULL;
        if (ok)
            history_print_addition(addition, "", stderr);
        json_decref(addition);
        json_decref(result);
    }
    return ok;
}

static bool check_usage(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (!settings->keeping.store)
        return error_input(err, "name the history with --store FILE.db");
    if (settings->added.count)
        return true;
    return command_takes_no_operands(arguments, err) &&
           ((!settings->keeping.labels.count && !settings->keeping.machine_name) ||
            error_input(err, "--label and --machine-name go with --add"));
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct store *store = check_usage(arguments, err)
                              ? store_open(settings->keeping.store, settings->added.count > 0, err)
                              : NULL;
    /* A wildcard after --add leaves the rest of its runs as operands. */
    bool ok = store && add_runs(settings, &settings->added, store, err) &&
              add_runs(settings, &arguments->operands, store, err);
    json_t *history =
        ok ? history_examine(store, (struct history_request){&settings->filters, settings->accept},
                             err)
           : NULL;
    store_close(store);
    if (!history)
        return err->code;
    if (settings->json)
        document_print(history, stdout);
    else
        history_print(history, stdout);
    bool failed = settings->check && document_get_number(history, "regressions") > 0;
    json_decref(history);
    return failed ? EXIT_CHECK_FAILED : EXIT_ALL_HELD;
}

const struct command history_command = {
    .name = "history",
    .summary = "Record runs, and find the build in which an overhead changed",
    .operands = "",
    .example = "tare history --store nightly.db --add tonight --label build=1207 --check",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
