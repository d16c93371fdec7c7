#include "launch/drivers/load_errors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "launch/drivers/load_latencies.h"

static const char redirect_counter[] =
    "local threads, own_setup, own_response, own_done = {}, setup, response, done\n"
    "tare_redirects = 0\n"
    "function setup(thread)\n"
    "  threads[#threads + 1] = thread\n"
    "  if own_setup then own_setup(thread) end\n"
    "end\n"
    "function response(status, ...)\n"
    "  if status >= 300 and status < 400 and status ~= 304 then\n"
    "    tare_redirects = tare_redirects + 1\n"
    "  end\n"
    "  if own_response then own_response(status, ...) end\n"
    "end\n"
    "function done(summary, latency, ...)\n"
    "  if own_done then own_done(summary, latency, ...) end\n"
    "  local file = assert(io.open(tare_folder .. '/" PERCENTILES_FILE "', 'w'))\n"
    "  for tenths = 10, 999 do\n"
    "    if tenths % 10 == 0 or tenths > 980 then\n"
    "      file:write(tenths / 10, ',', latency:percentile(tenths / 10) / 1000, '\\n')\n"
    "    end\n"
    "  end\n"
    "  file:write('100,', latency.max / 1000, '\\n')\n"
    "  file:close()\n"
    "  local count = 0\n"
    "  for _, thread in ipairs(threads) do count = count + thread:get('tare_redirects') end\n"
    "  print('Redirects: ' .. count)\n"
    "end\n";

struct script {
    const char *folder, *users_script;
};

static void print_statement(const char *start, const char *text, FILE *out)
{
    fprintf(out, "%s('", start);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        fprintf(out, "\\%03d", *byte);
    fputs("')\n", out);
}

static bool print_script(const void *context, FILE *out)
{
    const struct script *script = context;
    print_statement("local tare_folder = ", script->folder, out);
    if (script->users_script)
        print_statement("dofile", script->users_script, out);
    return fputs(redirect_counter, out) >= 0;
}

static const char *script_at(char *const *word)
{
    if (!strcmp(*word, "-s") || !strcmp(*word, "--script"))
        return word[1];
    if (!strncmp(*word, "--script=", strlen("--script=")))
        return strchr(*word, '=') + 1;
    return strncmp(*word, "-s", 2) ? NULL : *word + 2;
}

bool load_errors_watch_redirects(struct words *command, const char *folder, struct error *err)
{
    const char *slash = strrchr(command->items[0], '/'), *users_script = NULL;
    if (strcmp(slash ? slash + 1 : command->items[0], "wrk") != 0)
        return true;
    struct words watched = {0};
    size_t i = 0;
    for (; command->items[i] && strcmp(command->items[i], "--") != 0; i++) {
        const char *script = script_at(&command->items[i]);
        users_script = script ? script : users_script;
        words_add(&watched, command->items[i]);
    }
    char *path = text_format("%s/redirects.lua", folder);
    bool ok = files_replace(path, print_script, &(struct script){folder, users_script}, err);
    /* The last script that is named counts. */
    words_add(&watched, "-s");
    words_take(&watched, path);
    for (; i < command->count; i++)
        words_add(&watched, command->items[i]);
    words_release(command);
    *command = watched;
    return ok;
}

/* Left out are wrk's timeouts, which are late answers, and ab's answers of another length. */
static const struct {
    const char *line, *field, *meaning;
} failures[] = {
    {"Non-2xx or 3xx responses:", ":", "had a status of 400 or more"},
    {"Redirects:", ":", "were redirected"},
    {"Socket errors:", "connect", "could not connect"},
    {"Socket errors:", "read", "got no answer"},
    {"Socket errors:", "write", "could not be sent"},
    {"Non-2xx responses:", ":", "had an error's status or were redirected"},
    {"Write errors:", ":", "could not be sent"},
    {"(Connect:", "Connect:", "could not connect"},
    {"(Connect:", "Receive:", "got no answer"},
    {"(Connect:", "Exceptions:", "lost their connection"},
};

bool load_errors_subtract(const char *summary, double *requests, struct error *err)
{
    double failed = 0, most = 0;
    const char *meaning = "";
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        const char *line = strstr(summary, failures[i].line);
        const char *field = line ? strstr(line, failures[i].field) : NULL;
        double count = field ? fmax(0, strtod(field + strlen(failures[i].field), NULL)) : 0;
        failed += count;
        if (count > most) {
            most = count;
            meaning = failures[i].meaning;
        }
    }
    if (failed > MOST_FAILED_SHARE * *requests)
        return error_set(err,
                         "%.0f of its load's requests %s, and failed requests are not work; check "
                         "the load's URL, the readiness check and the server's output",
                         most, meaning);
    *requests -= failed;
    return true;
}
