/* tare cause: Lua plans the jobs and runs each launch; this saves and shows them as they end. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "base/tarball.h"
#include "base/units.h"
#include "cli/bisect.h"
#include "cli/cause_origin.h"
#include "cli/command.h"
#include "os/os.h"
#include "reports/page/page.h"
#include "reports/terminal/causes.h"
#include "reports/wording.h"
#include "run/folder.h"
#include "run/header.h"
#include "script/script.h"

struct settings {
    struct words jdks, gcs, from;
    const char *flags, *heap, *repeat, *bundle, *bisect, *out;
    bool all, no_trigger, try_cure, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"all", OPTION_SWITCH, AT(all), NULL, "try every cause, and print the matrix"},
    {"from", OPTION_LIST, AT(from), "FILE", "take causes and settings from a GC log or recording"},
    {"jdk", OPTION_LIST, AT(jdks), "VERSION|PATH|all", "which JDK (one that can); may repeat"},
    {"gc", OPTION_LIST, AT(gcs), "NAME|all", "which GC (one that can); may repeat"},
    {"flags", OPTION_TEXT, AT(flags), "'FLAGS'", "your own JVM flags; the work stays the same"},
    {"heap", OPTION_TEXT, AT(heap), "SIZE", "the heap, with the work scaled to it (the recipe's)"},
    {"repeat", OPTION_TEXT, AT(repeat), "N", "launch N times, and report how often it appears"},
    {"no-trigger", OPTION_SWITCH, AT(no_trigger), NULL, "a control: leave out what provokes it"},
    {"try-cure", OPTION_SWITCH, AT(try_cure), NULL,
     "add the flags that keep a failure out of its recipe"},
    {"bundle", OPTION_TEXT, AT(bundle), "FILE.tar.gz", "write a reproducer that needs only a JDK"},
    {"bisect", OPTION_TEXT, AT(bisect), "bad|good",
     "exit for git bisect run, where a JDK with the cause is this"},
    {"out", OPTION_TEXT, AT(out), "DIR", "the run's folder (tare-runs/DATE)"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the result as JSON"},
    {0},
};

struct cause_run {
    const struct settings *settings;
    struct run_folder folder;
    json_t *jobs, *result, *entries;
    int64_t began_ns;
};

/* The length of its name without folder and suffix, or 0 if it is not named as a bundle. */
static size_t bundle_stem_length(const char *path)
{
    static const char *const suffixes[] = {".tar.gz", ".tgz"};
    const char *name = basename(path);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        size_t length = strlen(name) - strlen(suffixes[i]);
        if (strlen(name) > strlen(suffixes[i]) && strcasecmp(name + length, suffixes[i]) == 0)
            return strspn(name, ".") < length ? length : 0;
    }
    return 0;
}

static bool check_usage(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (settings->all && (arguments->operands.count || settings->from.count))
        return error_input(err, "--all takes every cause; leave out either it or %s",
                           settings->from.count ? "--from" : "the names");
    if (settings->try_cure && settings->no_trigger)
        return error_input(
            err,
            "without its trigger there is nothing to cure; leave out --try-cure or --no-trigger");
    if (settings->bundle && !bundle_stem_length(settings->bundle))
        return error_input(err, "--bundle writes a .tar.gz; name it so, as in reproducer.tar.gz");
    if (settings->bisect && strcasecmp(settings->bisect, "bad") != 0 &&
        strcasecmp(settings->bisect, "good") != 0)
        return error_input(err, "--bisect takes bad, to find the commit that brought the cause, "
                                "or good, to find the one that cured it");
    return true;
}

/* A path or a flag need not be UTF-8. */
static json_t *bytes_json(const char *text)
{
    return text ? json_string_nocheck(text) : json_null();
}

static bool plan(struct cause_run *run, const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = run->settings;
    json_t *report = settings->from.count ? cause_origin_read(&settings->from, err) : json_null();
    if (!report)
        return false;
    json_t *request = json_pack(
        "{so sb so so so so so sb sb sb sO sf so}", "names", document_words(&arguments->operands),
        "all", settings->all, "jdks", document_words(&settings->jdks), "gcs",
        document_words(&settings->gcs), "flags", bytes_json(settings->flags), "heap",
        bytes_json(settings->heap), "runs", bytes_json(settings->repeat), "no_trigger",
        settings->no_trigger, "try_cure", settings->try_cure, "any_jdk", settings->bisect != NULL,
        "report", report, "memory_bytes", os_usable_memory_bytes(), "folder",
        bytes_json(run->folder.launches_path));
    json_t *planned = script_call("tare.cause.plan", "make", request, err);
    if (planned) {
        run->jobs = json_incref(json_object_get(planned, "jobs"));
        struct placement *placement = placement_create(err);
        run->result =
            placement ? header_create(run->folder.path, &arguments->all, placement) : NULL;
        placement_destroy(placement);
        json_object_set_new(run->result, "causes", json_array());
        run->entries = json_object_get(run->result, "causes");
    }
    json_t *from = json_object_get(planned, "from");
    if (from) {
        json_object_set(from, "warnings", json_object_get(report, "warnings"));
        json_object_set(run->result, "from", from);
    }
    json_decref(planned);
    json_decref(request);
    json_decref(report);
    return run->result != NULL;
}

static bool save(struct cause_run *run, struct error *err)
{
    json_object_set_new(run->result, "seconds",
                        json_real((double)(os_monotonic_ns() - run->began_ns) / NS_PER_SECOND));
    secrets_mask_document(run->result);
    return files_replace_json(run->folder.result_path, run->result, err);
}

/* Lua has no null, and these keys are promised. */
static json_t *with_every_key(json_t *entry)
{
    json_t *whole = json_pack("{sn sn sn sn sn sn sn}", "cause", "jdk", "gc", "status", "reason",
                              "log", "recording");
    json_object_update(whole, entry);
    json_decref(entry);
    return whole;
}

static bool run_job(struct cause_run *run, size_t index, struct error *err)
{
    json_t *entry = NULL;
    do {
        json_t *state = json_pack("{sO sO? so}", "job", json_array_get(run->jobs, index), "entry",
                                  entry, "folder", bytes_json(run->folder.launches_path));
        entry = script_call("tare.cause.trial", "advance", state, err);
        json_decref(state);
        if (!entry)
            return false;
        entry = with_every_key(entry);
        json_array_remove(run->entries, index);
        json_array_append_new(run->entries, entry);
        if (document_get_number(entry, "attempts") == 0)
            return true;
        if (!save(run, err))
            return false;
        causes_print_progress(entry, index + 1, json_array_size(run->jobs), stderr);
    } while (!json_is_true(json_object_get(entry, "finished")));
    return true;
}

static bool write_bundle(struct cause_run *run, struct error *err)
{
    const char *path = run->settings->bundle;
    secrets_mask_document(run->jobs);
    json_t *argument = json_pack("{sO sO so}", "jobs", run->jobs, "entries", run->entries, "folder",
                                 bytes_json(run->folder.launches_path));
    json_t *files = script_call("tare.cause.bundle", "files", argument, err);
    char *top = text_format("%.*s", (int)bundle_stem_length(path), basename(path));
    bool ok = files && (!json_array_size(files) || tarball_write(path, top, files, err));
    if (ok && json_array_size(files))
        json_object_set_new(run->result, "bundle", document_take_text(realpath(path, NULL)));
    else if (ok)
        fputs("tare: no cause was reproduced, so no bundle was written\n", stderr);
    free(top);
    json_decref(files);
    json_decref(argument);
    return ok;
}

static bool run_all(struct cause_run *run, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(run->jobs); i++)
        ok = run_job(run, i, err);
    json_object_set_new(run->result, "state", json_string(ok ? "complete" : "interrupted"));
    ok = ok && (!run->settings->bundle || write_bundle(run, err));
    struct error *own = ok ? err : &(struct error){0};
    return save(run, own) && page_write_for(run->result, NULL, own) && ok;
}

/* Only a launch that ran to its end may condemn or clear a commit. */
static enum bisect_code bisect_code(const struct cause_run *run, enum exit_code code)
{
    if (os_interrupted())
        return BISECT_ABORT;
    bool launched = false, appeared = false;
    for (size_t i = 0; i < json_array_size(run->entries); i++) {
        launched |= document_get_number(json_array_get(run->entries, i), "attempts") > 0;
        appeared |= document_text_is(json_array_get(run->entries, i), "status", "reproduced");
    }
    if (!launched || code > EXIT_CHECK_FAILED)
        return BISECT_SKIP;
    return appeared == (strcasecmp(run->settings->bisect, "bad") == 0) ? BISECT_BAD : BISECT_GOOD;
}

static enum exit_code run_command(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (!check_usage(arguments, err))
        return settings->bisect ? (enum exit_code)BISECT_ABORT : err->code;
    struct cause_run run = {.settings = settings, .began_ns = os_monotonic_ns()};
    bool ok = run_folder_open(&run.folder, settings->out, err) && plan(&run, arguments, err) &&
              run_all(&run, err);
    if (run.result && settings->json)
        document_print(run.result, stdout);
    else if (run.result)
        causes_print(run.result, settings->all, stdout);
    wording_print_report(run.result, "", settings->json ? stderr : stdout);

    enum exit_code code = ok ? causes_exit_code(run.result) : err->code;
    if (settings->bisect)
        code = (enum exit_code)bisect_code(&run, code);
    json_decref(run.jobs);
    json_decref(run.result);
    run_folder_release(&run.folder);
    return code;
}

const struct command cause_command = {
    .name = "cause",
    .summary = "Make a JVM collect for a given GC cause or failure, and show its own proof",
    .operands = "NAME...",
    .example = "tare cause 'GCLocker Initiated GC' --jdk 17 --gc g1 --repeat 5",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run_command,
};
