/* tare replay: Lua fits the workload, runs it and words the answer; this reads the command line. */
#include <stdlib.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "cli/command.h"
#include "run/folder.h"
#include "script/script.h"

struct jvm_words {
    const char *name, *jdk, *gc, *heap, *flags;
};

struct settings {
    struct jvm_words original;
    struct words arms;
    const char *max_time, *bundle, *out;
    bool no_arms, json;
};

#define AT(field) offsetof(struct settings, field)
#define IN_ARM(field)                                                                              \
    {                                                                                              \
#field, OPTION_TEXT, offsetof(struct jvm_words, field), "VALUE"                            \
    }

static const struct option_spec options[] = {
    {"arm", OPTION_LIST, AT(arms), "'OPTIONS'",
     "a cure to try: --name, --jdk, --gc, --heap, --flags (what the findings suggest); may repeat"},
    {"no-arms", OPTION_SWITCH, AT(no_arms), NULL, "only fit the workload, and try no cure"},
    {"max-time", OPTION_TEXT, AT(max_time), "TIME", "the time limit for all launches (5m)"},
    {"bundle", OPTION_TEXT, AT(bundle), "FILE.tar.gz", "write a reproducer that needs only a JDK"},
    {"jdk", OPTION_TEXT, AT(original.jdk), "VERSION|PATH", "the JDK (the nearest to the file's)"},
    {"heap", OPTION_TEXT, AT(original.heap), "SIZE", "the original's -Xmx, if the file lacks it"},
    {"flags", OPTION_TEXT, AT(original.flags), "'FLAGS'",
     "the original's GC flags, if the file lacks them"},
    {"out", OPTION_TEXT, AT(out), "DIR", "the run's folder (tare-runs/DATE)"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the result as JSON"},
    {0},
};

/* An arm's text is read as a command line of its own. */
static const struct command arm_command = {
    .name = "replay",
    .options =
        (const struct option_spec[]){
            IN_ARM(name), IN_ARM(jdk), IN_ARM(gc), IN_ARM(heap), IN_ARM(flags), {0}},
    .settings_size = sizeof(struct jvm_words),
};

static json_t *jvm_json(const struct jvm_words *words)
{
    json_t *keys = json_object();
    command_request_text(keys, "name", words->name);
    command_request_text(keys, "jdk", words->jdk);
    command_request_text(keys, "gc", words->gc);
    command_request_text(keys, "heap", words->heap);
    command_request_text(keys, "flags", words->flags);
    return keys;
}

static bool read_arm(const char *text, json_t *arms, struct error *err)
{
    struct words words = {0};
    words_add(&words, "tare");
    words_add(&words, "replay");
    bool ok = words_split(text, &words, err);
    if (ok) {
        struct arguments own;
        ok = command_parse(&arm_command, (int)words.count, words.items, &own, err);
        if (own.operands.count || own.help || own.unknown_option)
            ok = error_input(err, "an arm of a replay takes --name, --jdk, --gc, --heap and "
                                  "--flags. Several JVM flags need quotes of their own, as in "
                                  "--arm '--flags \"-Xss1m -Xmn64m\"'");
        json_array_append_new(arms, jvm_json(own.settings));
        command_release(&arm_command, &own);
    }
    words_release(&words);
    return ok;
}

static bool fill_request(const struct arguments *arguments, json_t *request, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (settings->no_arms && settings->arms.count)
        return error_input(err, "--no-arms and --arm contradict each other; keep one");
    if (settings->no_arms || settings->arms.count)
        json_object_set_new(request, "arms", json_array());
    json_t *arms = json_object_get(request, "arms");
    command_request_list(request, "from", &arguments->operands);
    command_request_text(request, "max_time", settings->max_time);
    command_request_text(request, "bundle", settings->bundle);
    for (size_t i = 0; i < settings->arms.count; i++)
        if (!read_arm(settings->arms.items[i], arms, err))
            return error_context(err, "arm %zu (\"%s\")", i + 1, settings->arms.items[i]);
    return true;
}

/* A replay that was cut short still gives what it had measured, and then its `problem`. */
static bool show(json_t *result, const char *folder, bool as_json, struct error *err)
{
    secrets_mask_document(result);
    char *path = text_format("%s/replay.json", folder);
    bool ok = files_replace_json(path, result, err);
    free(path);
    if (as_json)
        document_print(result, stdout);
    else
        ok = script_print("tare.replay.text", "of", result, stdout, err) && ok;
    if (ok && document_get_text(result, "problem")) {
        error_write(err, EXIT_NOT_MEASURED, "%s", document_get_text(result, "problem"));
        return false;
    }
    return ok;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct run_folder folder = {.lock_fd = -1};
    json_t *request = jvm_json(&settings->original), *result = NULL;
    if (fill_request(arguments, request, err) && run_folder_claim(&folder, settings->out, err)) {
        command_request_text(request, "folder", folder.launches_path);
        result = script_call("tare.replay.run", "all", request, err);
    }
    bool ok = result && show(result, folder.launches_path, settings->json, err);
    json_decref(result);
    json_decref(request);
    run_folder_release(&folder);
    return ok ? EXIT_ALL_HELD : err->code;
}

const struct command replay_command = {
    .name = "replay",
    .summary = "Fit a workload to a GC log or a recording, and try cures on it",
    .operands = "GC_LOG|RECORDING...",
    .example = "tare replay gc.log --arm '--heap 1g' --arm '--gc z --heap 1g'",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
