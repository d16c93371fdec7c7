#include "cli/list.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/scenarios.h"
#include "collectors/live/counters.h"
#include "plan/flags.h"
#include "plan/placement/seating.h"
#include "reports/grid.h"
#include "script/script.h"

#define KINDS "workloads|profilers|causes|jdks|counters|placements|scenarios"

struct settings {
    bool json, markdown;
};

static const struct option_spec options[] = {
    {"json", OPTION_SWITCH, offsetof(struct settings, json), NULL, "print the list as JSON"},
    {"markdown", OPTION_SWITCH, offsetof(struct settings, markdown), NULL,
     "print the causes in full, as a page of the manual"},
    {0},
};

static json_t *describe_jdk(struct jdk *jdk)
{
    struct words names = {0}, gcs = {0};
    flags_list_gcs(&names);
    for (size_t i = 0; !jdk->problem && i < names.count; i++)
        if (flags_gc_exists(jdk, names.items[i]))
            words_add(&gcs, names.items[i]);
    if (jdk->first_failure && !jdk->tried[JDK_STARTS].count)
        jdk->problem = text_format("it does not start here: %s", jdk->first_failure);
    char *joined = words_join(&gcs, ", ");
    const char *version = jdk->version ? jdk->version : "unknown";
    json_t *entry = json_pack(
        "{so so so si so so so}", "name", document_take_text(text_format("%d", jdk->major)),
        "summary", document_take_text(text_format("%s in %s (%s)", version, jdk->home, joined)),
        "reason", document_text(jdk->problem), "major", jdk->major, "version",
        document_text(version), "home", document_text(jdk->home), "gcs", document_words(&gcs));
    free(joined);
    words_release(&names);
    words_release(&gcs);
    return entry;
}

static json_t *list_jdks(void)
{
    struct jdks jdks = {0};
    jdks_search(&jdks);
    json_t *list = json_array();
    for (size_t i = 0; i < jdks.count; i++)
        json_array_append_new(list, describe_jdk(jdks.items[i]));
    jdks_release(&jdks);
    return list;
}

static json_t *list_placements(struct error *err)
{
    struct placement *placement = placement_create(err);
    json_t *list = placement ? seating_list_policies(placement) : NULL;
    placement_destroy(placement);
    return list;
}

json_t *list_of(const char *kind, struct error *err)
{
    if (strcmp(kind, "workloads") == 0 || strcmp(kind, "profilers") == 0)
        return script_list(kind, err);
    if (strcmp(kind, "causes") == 0)
        return script_call("tare.cause.listing", "list", NULL, err);
    if (strcmp(kind, "jdks") == 0)
        return list_jdks();
    if (strcmp(kind, "counters") == 0)
        return counters_describe();
    if (strcmp(kind, "placements") == 0)
        return list_placements(err);
    if (strcmp(kind, "scenarios") == 0)
        return scenarios_list();
    char *kinds[] = {"workloads", "profilers",  "causes",   "jdks",
                     "counters",  "placements", "scenarios"};
    error_input(err, "cannot list \"%s\"; did you mean \"%s\"? (tare list " KINDS ")", kind,
                words_nearest(&(struct words){kinds, COUNT_OF(kinds)}, kind));
    return NULL;
}

static void add_row(struct grid *grid, char *name, char *summary)
{
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, name);
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, summary);
    grid_end_row(grid);
}

static void print_list(const json_t *list)
{
    struct grid grid = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *reason = document_get_text(entry, "reason");
        add_row(&grid, text_copy(document_get_text(entry, "name")),
                text_format("%s%s%s", document_get_text(entry, "summary"),
                            reason ? "; unavailable, because " : "", reason ? reason : ""));
        const json_t *parameters = json_object_get(entry, "parameters");
        for (size_t k = 0; k < json_array_size(parameters); k++) {
            const json_t *parameter = json_array_get(parameters, k);
            const char *fallback = document_get_text(parameter, "default");
            add_row(&grid,
                    text_format("  %s=%s", document_get_text(parameter, "name"),
                                fallback ? fallback : ""),
                    text_format("  %s", document_get_text(parameter, "summary")));
        }
    }
    grid_print(&grid, "", stdout);
}

static bool print_markdown(const char *kind, struct error *err)
{
    if (strcmp(kind, "causes") != 0)
        return error_input(err, "only causes have --markdown; leave it out, or use --json");
    return script_print("tare.cause.listing", "markdown", NULL, stdout, err);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (arguments->operands.count != 1) {
        error_input(err, "say what to list: tare list " KINDS);
        return err->code;
    }
    if (settings->markdown)
        return print_markdown(arguments->operands.items[0], err) ? EXIT_ALL_HELD : err->code;
    json_t *list = list_of(arguments->operands.items[0], err), *entry;
    if (!list)
        return err->code;
    size_t index;
    json_array_foreach (list, index, entry) {
        bool available = !document_get_text(entry, "reason");
        json_object_set_new(entry, "available", json_boolean(available));
        if (available)
            json_object_set_new(entry, "reason", json_null());
    }
    if (settings->json)
        document_print(list, stdout);
    else
        print_list(list);
    json_decref(list);
    return EXIT_ALL_HELD;
}

const struct command list_command = {
    .name = "list",
    .summary = "Show what can be measured here, and why anything cannot",
    .operands = KINDS,
    .example = "tare list workloads",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
