#include "run/header.h"

#include <inttypes.h>
#include <limits.h>
#include <time.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "os/facts.h"
#include "os/os.h"

static json_t *describe_machine(const struct placement *placement)
{
    json_t *machine = placement_describe(placement);
    const char *cpu = document_get_text(machine, "cpu");
    char host[_POSIX_HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    json_object_update_new(
        machine,
        json_pack("{so so so}", "kind",
                  document_take_text(text_format(
                      "%s, %.0f CPUs", cpu ? cpu : document_get_text(machine, "architecture"),
                      document_get_number(machine, "pus"))),
                  "host", document_text(host), "facts", facts_read("")));
    return machine;
}

json_t *header_create(const char *folder, const struct words *command_line,
                      const struct placement *placement)
{
    char started[32], here[PATH_MAX];
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return json_pack("{si ss so ss so so so so ss so}", "format", RESULT_FORMAT, "tare",
                     TARE_VERSION, "id",
                     document_take_text(text_format("%" PRIx64 "-%x", os_epoch_ns(), getpid())),
                     "started", started, "command", document_words(command_line), "working_folder",
                     document_text(getcwd(here, sizeof here)), "folder", document_text(folder),
                     "report", document_take_text(text_format("%s/" RESULT_REPORT_NAME, folder)),
                     "state", "running", "machine", describe_machine(placement));
}
