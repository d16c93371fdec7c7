/* What a launch that has exited leaves for the result. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/profiles.h"
#include "launch/drivers/driver.h"
#include "launch/jvm_account.h"
#include "launch/probes.h"
#include "launch/seats.h"
#include "launch/wrapper.h"
#include "plan/flags.h"

struct subject launch_subject(const struct launch *launch, struct mark opened, struct mark closed)
{
    return (struct subject){
        .pid = launch->jvm.process.root,
        .jvm_pid = &launch->jvm.process.pid,
        .arm = launch->order.arm,
        .folder = launch->jvm.folder,
        .gc_log = launch->gc_log,
        .recording = evidence_recording(&launch->evidence),
        .counters = launch->order.counters,
        .whole_process = launch->order.task != TASK_STEADY,
        .keeps_detail = launch->order.keeps_detail,
        .from_epoch_ns = opened.epoch_ns,
        .to_epoch_ns = closed.epoch_ns,
        .seconds = mark_seconds(opened, closed),
        .operations = mark_operations(opened, closed),
        .cpu_seconds = mark_cpu_seconds(opened, closed),
        .lifetime_context_switches = launch->jvm.process.usage.context_switches,
    };
}

static bool check_account(const struct launch *launch, struct launch_record *record,
                          struct error *err)
{
    const struct arm *arm = launch->order.arm;
    struct jvm_account account;
    bool ok = true;
    if (wrapper_is_used(launch)) {
        ok = wrapper_take_account(launch, record, &account, err);
    } else {
        char *path = text_format("%s/" JVM_ACCOUNT_NAME, launch->jvm.folder);
        account = jvm_account_take(path);
        free(path);
    }
    record->gc = text_copy(account.gc);
    record->heap_bytes = account.heap_bytes > 0 ? account.heap_bytes : NAN;
    ok = ok && jvm_account_check(&account, arm->gc_is_guessed ? NULL : arm->gc,
                                 arm->heap_is_given ? arm->heap_bytes : 0, err);
    jvm_account_release(&account);
    return ok;
}

static void add_life_readings(const struct launch *launch, struct launch_record *record)
{
    const struct os_process *process = &launch->jvm.process;
    readings_set(&record->readings, "peak_rss_bytes", (double)process->usage.peak_rss_bytes);
    if (launch->order.task != TASK_STEADY)
        return;
    if (seats_of(launch->order.seats, launch->order.arm)->profiler)
        record->threads_set_apart = launch->threads_set_apart;
    readings_set(&record->readings, "startup_seconds",
                 (double)(launch->ready_ns - process->started_ns) / NS_PER_SECOND);
    readings_set(&record->readings, "exit_seconds",
                 (double)(process->exited_ns - launch->stopped_ns) / NS_PER_SECOND);
}

bool launch_record(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    const struct driver *driver = launch->driver;
    struct subject subject = launch_subject(launch, opened, closed);
    record->folder = text_copy(subject.folder);
    record->recording = text_copy(subject.recording);
    record->window_seconds = subject.seconds;
    record->window_start_epoch_seconds = (double)subject.from_epoch_ns / NS_PER_SECOND;
    record->window_end_epoch_seconds = (double)subject.to_epoch_ns / NS_PER_SECOND;
    record->operations = subject.operations;
    if (!check_account(launch, record, err) ||
        (driver->finish && !driver->finish(launch, opened, closed, record, err)))
        return launch_blame(launch, err);
    if (!evidence_check(&launch->evidence, &subject, launch->jvm.output_path, record, err)) {
        error_context(err, "no proof that %s ran", subject.arm->profiler.name);
        return launch_blame(launch, err);
    }
    mark_add_readings(opened, closed, subject.arm->cores, &record->readings);
    add_life_readings(launch, record);
    observation_finish(launch->observation, &subject, record);
    probes_add_readings(launch, &record->readings);
    return profiles_examine(&subject, record, err) || launch_blame(launch, err);
}
