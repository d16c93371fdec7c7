#include <stdint.h>
#include <string.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/result.h"
#include "base/secrets.h"
#include "cli/keeping.h"
#include "cli/runs.h"
#include "reports/checks.h"
#include "reports/terminal/terminal.h"
#include "run/entries.h"
#include "run/folder.h"

struct settings {
    struct keeping_settings keeping;
    const char *out;
    bool details, json;
};

static const struct option_spec options[] = {
    {"out", OPTION_TEXT, offsetof(struct settings, out), "DIR",
     "the whole run's folder (tare-runs/DATE)"},
    KEEPING_OPTIONS(0),
    {"details", OPTION_SWITCH, offsetof(struct settings, details), NULL,
     "also show every reading, and how it was measured"},
    {"json", OPTION_SWITCH, offsetof(struct settings, json), NULL, "print the result as JSON"},
    {0},
};

/* The whole takes its id from the part that began first, so that merging again gives the same. */
static json_t *start_from(const json_t *parts, struct error *err)
{
    json_t *earliest = NULL, *part;
    size_t index;
    json_array_foreach (parts, index, part) {
        if (!document_get_text(part, "fingerprint") || !document_get_text(part, "id")) {
            error_input(err,
                        "run %zu is not from tare run, and so no shard; to show runs together, use "
                        "tare report",
                        index + 1);
            return NULL;
        }
        if (!earliest ||
            strcmp(document_get_text(part, "id"), document_get_text(earliest, "id")) < 0)
            earliest = part;
    }
    json_t *whole = json_copy(earliest);
    json_object_update_new(
        whole, json_pack("{s[] s[] s[] sn}", "comparisons", "skipped", "tests", "shard"));
    json_object_del(whole, "parts");
    json_object_del(whole, "harness");
    json_object_del(whole, "chance");
    return whole;
}

static bool merge(const struct settings *settings, const json_t *parts, json_t *whole,
                  struct error *err)
{
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (!entries_merge(whole, json_array_get(parts, i), err)) {
            struct error cause = *err;
            return error_input(
                err, "cannot merge: %s; measure all shards from the same files, JDK and tare",
                cause.message);
        }
    entries_close(whole);
    bool is_whole = (double)entries_count(whole) >= document_get_number(whole, "planned");
    struct run_folder folder = {.lock_fd = -1};
    bool ok = keeping_label(&settings->keeping, whole, err) &&
              run_folder_open(&folder, settings->out, err);
    json_object_set_new(whole, "state", json_string(is_whole ? "complete" : "incomplete"));
    json_object_set_new(whole, "folder", document_text(folder.path));
    json_object_set_new(whole, "report",
                        ok ? document_take_text(text_format("%s/" RESULT_REPORT_NAME, folder.path))
                           : NULL);
    secrets_mask_document(json_object_get(whole, "labels"));
    ok = ok && files_replace_json(folder.result_path, whole, err) &&
         keeping_finish(&settings->keeping, whole, err);
    run_folder_release(&folder);
    return ok;
}

static enum exit_code exit_code_of(const json_t *whole, struct error *err)
{
    if (document_text_is(whole, "state", "complete"))
        return checks_exit_code(whole);
    error_set(err,
              "the parts hold %zu of the %.0f that were planned; add or resume the missing shards",
              entries_count(whole), document_get_number(whole, "planned"));
    return err->code;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    json_t *parts = runs_load(arguments, 1, SIZE_MAX, err),
           *whole = parts ? start_from(parts, err) : NULL;
    bool ok = whole && merge(settings, parts, whole, err);
    if (ok && settings->json)
        document_print(whole, stdout);
    else if (ok)
        terminal_print(whole, settings->details, stdout);
    enum exit_code code = ok ? exit_code_of(whole, err) : err->code;
    json_decref(whole);
    json_decref(parts);
    return code;
}

const struct command merge_command = {
    .name = "merge",
    .summary = "Join the shards of one run, from tare run --shard",
    .operands = "RUN...",
    .example = "tare merge shard-* --out tonight --store nightly.db",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
