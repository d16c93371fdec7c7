#include "cli/cause_origin.h"

#include "run/summaries.h"

json_t *cause_origin_read(const struct words *paths, struct error *err)
{
    struct summaries read;
    bool ok = summaries_read(paths, false, &read, err);
    if (ok && read.recordings && read.logs)
        ok = error_input(err, "--from got both a recording and a GC log; give one of the two");
    if (ok && json_object_get(read.logs, "jvms"))
        ok = error_input(err, "--from got the logs of several JVMs; keep the lines of one");
    json_t *report = ok ? json_incref(read.logs ? read.logs : read.recordings) : NULL;
    summaries_release(&read);
    return report;
}
