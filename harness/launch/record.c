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
#include "launch/switching.h"
#include "launch/wrapper.h"
#include "model/reading_kinds.h"
#include "plan/flags.h"

#define STARTED_LATE "the profiler was traded between running JVMs; --trade off measures it"

struct subject launch_subject(const struct launch *launch, struct mark opened, struct mark closed)
{
    return (struct subject){
        .pid = launch->jvm.process.root,
        .jvm_pid = &launch->jvm.process.pid,
        .arm = &launch->arm,
        .folder = launch->jvm.folder,
        .gc_log = launch->gc_log,
        .recording = evidence_recording(&launch->evidence),
        .counters = launch->order.counters,
        .whole_process = launch->order.task != TASK_STEADY,
        .was_stopped = !launch->driver->hold && closed.held_ns > opened.held_ns,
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

static void set_peak_rss(struct launch_record *record, int64_t bytes)
{
    if (bytes > 0)
        readings_set(&record->readings, "peak_rss_bytes", (double)bytes);
    else
        readings_set_unavailable(&record->readings, "peak_rss_bytes",
                                 "this system does not show it");
}

static void add_life_readings(const struct launch *launch, struct launch_record *record)
{
    const struct os_process *process = &launch->jvm.process;
    set_peak_rss(record, process->usage.peak_rss_bytes);
    if (launch->order.task != TASK_STEADY)
        return;
    if (launch->order.seats->by_arm[launch->order.side].profiler)
        record->threads_set_apart = launch->threads_set_apart;
    readings_set(&record->readings, "startup_seconds",
                 (double)(launch->ready_ns - process->started_ns) / NS_PER_SECOND);
    readings_set(&record->readings, "exit_seconds",
                 (double)(process->exited_ns - launch->stopped_ns) / NS_PER_SECOND);
    if (!launch->order.trades)
        return;
    /* Later, the baseline had the profiler too. */
    set_peak_rss(record, launch->timed_peak_rss_bytes);
    readings_set_unavailable(&record->readings, "startup_seconds", STARTED_LATE);
    readings_set_unavailable(&record->readings, "exit_seconds", STARTED_LATE);
}

/* A stop that fell into a pause has made it longer. */
static void drop_lengths_of_pauses(struct readings *readings)
{
    for (size_t i = 0; i < readings->count; i++)
        if (reading_times_pauses(readings->items[i].name))
            readings_set_unavailable(readings, readings->items[i].name, CLOCK_RAN_ON);
}

bool launch_record(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    const struct driver *driver = launch->driver;
    if (launch->order.trades)
        switching_finish(launch);
    struct subject subject = launch_subject(launch, opened, closed);
    record->folder = text_copy(subject.folder);
    record->recording = text_copy(subject.recording);
    record->window_seconds = subject.seconds;
    record->window_start_epoch_seconds = (double)subject.from_epoch_ns / NS_PER_SECOND;
    record->window_end_epoch_seconds = (double)subject.to_epoch_ns / NS_PER_SECOND;
    record->operations = subject.operations;
    record->shared_file = text_copy(launch->shared_file);
    if (!check_account(launch, record, err) ||
        (driver->finish && !driver->finish(launch, opened, closed, record, err)))
        return launch_blame(launch, err);
    if (!launch->order.trades &&
        !evidence_check(&launch->evidence, &subject, launch->jvm.output_path, record, err)) {
        error_context(err, "no proof that %s ran", subject.arm->profiler.name);
        return launch_blame(launch, err);
    }
    mark_add_readings(opened, closed, subject.arm->cores, &record->readings);
    add_life_readings(launch, record);
    observation_finish(launch->observation, &subject, record);
    if (subject.was_stopped)
        drop_lengths_of_pauses(&record->readings);
    probes_add_readings(launch, &record->readings);
    return profiles_examine(&subject, record, err) || launch_blame(launch, err);
}
