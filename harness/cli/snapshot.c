#include "collectors/readers/profile/snapshot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "cli/command.h"
#include "reports/export/pprof.h"
#include "reports/terminal/snapshot.h"
#include "script/script.h"

struct settings {
    const char *type, *granularity, *min, *config, *format, *output;
    const char *event, *weight, *from, *to, *minus;
    bool by_thread, by_type, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"type", OPTION_TEXT, AT(type), "TYPE",
     "cpu, wall, heap, threads, contention, peak_heap, heap_alloc or gc"},
    {"event", OPTION_TEXT, AT(event), "NAME", "fold any JFR event or pprof sample type instead"},
    {"weight", OPTION_TEXT, AT(weight), "FIELD",
     "add up this field of the event, and not its count"},
    {"from", OPTION_TEXT, AT(from), "TIME",
     "start there: 90s into the recording, or 2026-05-01T12:30:00Z"},
    {"to", OPTION_TEXT, AT(to), "TIME", "end there"},
    {"minus", OPTION_TEXT, AT(minus), "FILE", "subtract that file's profile, row by row"},
    {"granularity", OPTION_TEXT, AT(granularity), "method|trace", "the leaf alone, or all (trace)"},
    {"by-thread", OPTION_SWITCH, AT(by_thread), NULL, "split the rows by thread"},
    {"by-type", OPTION_SWITCH, AT(by_type), NULL, "split allocations by their class"},
    {"min", OPTION_TEXT, AT(min), "N", "keep only rows whose value is greater"},
    {"config", OPTION_TEXT, AT(config), "FILE.lua",
     "a snapshot configuration, under these options"},
    {"format", OPTION_TEXT, AT(format), "NAME", "table, json, collapsed or pprof"},
    {"output", OPTION_TEXT, AT(output), "FILE", "write there, in the format that its name suggests",
     'o'},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the snapshot as JSON"},
    {0},
};

enum format {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_COLLAPSED,
    FORMAT_PPROF,
    FORMAT_COUNT
};

static const struct {
    const char *name, *suffixes;
} formats[FORMAT_COUNT] = {{"table", ""},
                           {"json", ".json"},
                           {"collapsed", ".collapsed .folded .txt"},
                           {"pprof", ".pb .pprof .prof .gz"}};

static bool choose_format(const struct settings *settings, enum format *format, struct error *err)
{
    if (!settings->format && !settings->output) {
        *format = settings->json ? FORMAT_JSON : FORMAT_TABLE;
        return true;
    }
    for (*format = 0; *format < FORMAT_COUNT; ++*format)
        if (settings->format ? strcasecmp(settings->format, formats[*format].name) == 0
                             : input_name_ends_in(settings->output, formats[*format].suffixes))
            break;
    if (*format == FORMAT_COUNT)
        return error_input(err,
                           "%s: --format takes table, json, collapsed or pprof, and a name that "
                           "ends in .json, .collapsed or .pb.gz stands for it",
                           settings->format ? settings->format : settings->output);
    if (!settings->output && settings->json && *format != FORMAT_JSON)
        return error_input(err, "--json and --format both want standard output; add -o FILE");
    return *format != FORMAT_PPROF || settings->output || !isatty(STDOUT_FILENO) ||
           error_input(err, "pprof is binary; add -o FILE.pb.gz");
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat first, second;
    return path && other && !stat(path, &first) && !stat(other, &second) &&
           first.st_ino == second.st_ino && first.st_dev == second.st_dev;
}

static bool check_files(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (arguments->operands.count != 1)
        return error_input(err, "snapshot takes one file: tare snapshot FILE --type cpu");
    return !(is_same_file(settings->output, arguments->operands.items[0]) ||
             is_same_file(settings->output, settings->minus)) ||
           error_input(err, "-o would overwrite the file that is read; choose another name");
}

static json_t *make_request(const struct settings *settings, struct error *err)
{
    json_t *typed =
        json_pack("{so so so so so so}", "type", document_text(settings->type), "granularity",
                  document_text(settings->granularity), "min", document_text(settings->min),
                  "config", settings->config ? json_string_nocheck(settings->config) : json_null(),
                  "by_thread", settings->by_thread ? json_true() : json_null(), "by_type",
                  settings->by_type ? json_true() : json_null());
    json_t *request = script_call("tare.snapshot", "request", typed, err);
    json_decref(typed);
    if (request)
        json_object_update_new(
            request,
            json_pack("{so so so so so}", "event", document_text(settings->event), "weight",
                      document_text(settings->weight), "from", document_text(settings->from), "to",
                      document_text(settings->to), "minus",
                      settings->minus ? json_string_nocheck(settings->minus) : json_null()));
    return request;
}

static bool print(const json_t *snapshot, enum format format, FILE *out, struct error *err)
{
    if (format == FORMAT_PPROF)
        return pprof_write(snapshot, dup(fileno(out)), err);
    if (format == FORMAT_JSON)
        document_print(snapshot, out);
    else
        (format == FORMAT_TABLE ? snapshot_print_table : snapshot_print_collapsed)(snapshot, out);
    return (fflush(out) == 0 && !ferror(out)) || error_set(err, "cannot write: %m");
}

static bool deliver(const json_t *snapshot, enum format format, const struct settings *settings,
                    struct error *err)
{
    if (format > FORMAT_JSON && json_object_get(snapshot, "snapshots"))
        return error_input(err, "%s holds one type; add --type", formats[format].name);
    if (!settings->output)
        return print(snapshot, format, stdout, err);
    FILE *file = fopen(settings->output, "we");
    if (!file)
        return error_input(err, "cannot write %s: %m", settings->output);
    bool ok = print(snapshot, format, file, err) || error_context(err, "%s", settings->output);
    fclose(file);
    return ok && print(snapshot, settings->json ? FORMAT_JSON : FORMAT_TABLE, stdout, err);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    enum format format;
    if (!check_files(arguments, err) || !choose_format(settings, &format, err))
        return err->code;
    json_t *request = make_request(settings, err);
    json_t *snapshot = request ? snapshot_take(arguments->operands.items[0], request, err) : NULL;
    bool ok = snapshot && deliver(snapshot, format, settings, err);
    json_decref(request);
    json_decref(snapshot);
    return ok ? EXIT_ALL_HELD : err->code;
}

const struct command snapshot_command = {
    .name = "snapshot",
    .summary = "Fold a recording into a profile, and write it for flame graphs or pprof",
    .operands = "FILE",
    .example = "tare snapshot app.jfr --type heap_alloc --by-type --min 1m -o heap.pb.gz",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
