#include "launch/switching.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/attach.h"
#include "launch/companion.h"
#include "model/placeholders.h"

#define STRAIGHT_TO_JVM "jcmd " PID_PLACEHOLDER " "
#define COMMAND_OUTPUT "switch.txt"

void switching_start_off(struct launch *launch)
{
    struct profiler *profiler = &launch->arm.profiler;
    profiler->flags = profiler->switching.flags;
    profiler->attach = (struct words){0};
}

static bool run_program(struct launch *launch, const char *line, struct error *err)
{
    char *pid = text_format("%d", launch->jvm.process.pid);
    char *filled = placeholders_fill(line, PID_PLACEHOLDER, pid);
    struct words command = {0};
    struct os_process *process = &launch->companion, load = *process;
    *process = (struct os_process){0};
    bool ok =
        words_split(filled, &command, err) && companion_run(launch, &command, COMMAND_OUTPUT, err);
    int64_t deadline_ns =
        os_monotonic_ns() + (int64_t)(launch->order.plan->timeout_seconds * NS_PER_SECOND);
    while (ok && !process->exited_ns && os_monotonic_ns() < deadline_ns && !os_interrupted())
        os_wait(&process, 1, deadline_ns);
    ok = ok &&
         (companion_has_ended(launch) ||
          error_set(err, "%s did not end within the timeout; it must only give the order", line)) &&
         companion_check_exit(launch, "profiler's command", COMMAND_OUTPUT, err);
    os_process_reap(process);
    *process = load;
    words_release(&command);
    free(filled);
    free(pid);
    return ok;
}

bool switching_run(struct launch *launch, const struct words *commands, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < commands->count; i++) {
        const char *line = commands->items[i];
        ok = strncmp(line, STRAIGHT_TO_JVM, strlen(STRAIGHT_TO_JVM)) == 0
                 ? attach_run(&launch->jvm, line + strlen(STRAIGHT_TO_JVM),
                              launch->order.plan->timeout_seconds, err)
                 : run_program(launch, line, err);
    }
    return ok;
}

bool launch_start_profiler(struct launch *launch, struct error *err)
{
    evidence_release(&launch->evidence);
    launch->evidence = evidence_watch(&launch->arm.profiler, launch->jvm.folder);
    bool ok = switching_run(launch, &launch->arm.profiler.switching.start, err);
    evidence_open_window(&launch->evidence);
    return ok || launch_blame(launch, err);
}

/* Each start writes over the last recording. The first is the one that the result describes. */
static void move_first_recording(const struct launch *launch, bool aside)
{
    const char *path = evidence_recording(&launch->evidence);
    if (!path || strncmp(path, launch->jvm.folder, strlen(launch->jvm.folder)) != 0)
        return;
    char *kept = text_format("%s.first", path);
    rename(aside ? path : kept, aside ? kept : path);
    free(kept);
}

bool launch_stop_profiler(struct launch *launch, struct mark opened, struct mark closed,
                          struct launch_record *record, struct error *err)
{
    if (!switching_run(launch, &launch->arm.profiler.switching.stop, err))
        return launch_blame(launch, err);
    struct subject subject = launch_subject(launch, opened, closed);
    subject.is_one_trade = launch->profiler_stops || launch->order.side == SIDE_BASELINE ||
                           !launch->arm.profiler.switching.loads_late;
    if (!evidence_check(&launch->evidence, &subject, launch->jvm.output_path, record, err)) {
        error_context(err, "no proof that %s ran in every window", launch->arm.profiler.name);
        return launch_blame(launch, err);
    }
    if (!launch->profiler_stops++)
        move_first_recording(launch, true);
    return true;
}

void switching_finish(struct launch *launch)
{
    move_first_recording(launch, false);
    if (launch->order.side != SIDE_BASELINE)
        return;
    evidence_release(&launch->evidence);
    launch->arm = launch->order.plan->arms[SIDE_BASELINE];
    launch->evidence = evidence_watch(&launch->arm.profiler, launch->jvm.folder);
}
