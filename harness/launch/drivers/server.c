/* A user's server. Once it passes its readiness check, its load command runs again and again. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/companion.h"
#include "launch/drivers/driver.h"
#include "launch/drivers/load_errors.h"
#include "launch/drivers/load_latencies.h"
#include "launch/drivers/printed_numbers.h"
#include "launch/drivers/readiness.h"
#include "launch/drivers/warming.h"
#include "launch/moving.h"

#define LOAD_LOG "load.txt"
#define LOAD_OUTPUT "load-last.txt"
#define SUMMARY_LINES 100

struct loader {
    struct words command;
    struct pattern *requests; /* NULL where a run counts as one operation */
    bool is_loading;
    int64_t first_run_ns;
    struct steps steps;
    int64_t last_step_ns;
    int64_t held_since_ns; /* 0 unless it is held */
    int64_t held_ns;       /* in this run */
    struct warming warming;
    /* Of the runs that ended inside the windows: */
    bool is_timing, was_held;
    double failed;
    struct load_latencies latencies;
};

static bool prepare(struct launch *launch, struct error *err)
{
    struct loader *loader = launch->driver_state = memory_new(1, sizeof *loader);
    const char *requests = launch->workload->requests;
    loader->requests = requests ? pattern_create(requests, err) : NULL;
    jvm_fill_all(&launch->jvm, &launch->workload->load, &loader->command);
    load_latencies_ask(&loader->command, launch->jvm.folder);
    return (loader->requests || !requests) &&
           load_errors_watch_redirects(&loader->command, launch->jvm.folder, err);
}

/* Gives 0 for a run that failed while the server was cold. */
static bool count_requests(const struct launch *launch, double *count, struct error *err)
{
    struct loader *loader = launch->driver_state;
    char *output = companion_output(launch, LOAD_OUTPUT, SUMMARY_LINES);
    bool ok = !loader->requests || printed_count(loader->requests, output, count, err) ||
              error_context(err, "cannot count the requests in %s/" LOAD_LOG, launch->jvm.folder);
    ok = ok && (*count > 0 ||
                error_set(err, "its load made no request; see %s/" LOAD_LOG, launch->jvm.folder));
    double made = *count;
    if (ok && !load_errors_subtract(output, count, err)) {
        *count = 0;
        ok = !loader->steps.count && launch->companion.started_ns < loader->first_run_ns + COLD_NS;
    }
    loader->failed += loader->is_timing ? made - *count : 0;
    free(output);
    return ok;
}

/* Each run writes over the last one's output. */
static bool keep_output(const struct launch *launch, struct error *err)
{
    char *output = companion_output(launch, LOAD_OUTPUT, SUMMARY_LINES);
    int fd =
        openat(launch->jvm.folder_fd, LOAD_LOG, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    bool ok = (fd >= 0 && (!*output || dprintf(fd, "%s\n", output) > 0)) ||
              error_set(err, "cannot write %s/" LOAD_LOG ": %m", launch->jvm.folder);
    if (fd >= 0)
        close(fd);
    free(output);
    return ok;
}

static bool count_run(struct launch *launch, struct error *err)
{
    struct loader *loader = launch->driver_state;
    double operations = 1;
    if (!loader->first_run_ns)
        loader->first_run_ns = launch->companion.started_ns;
    if (!keep_output(launch, err) || !companion_check_exit(launch, "load", LOAD_OUTPUT, err) ||
        !count_requests(launch, &operations, err))
        return false;
    if (operations == 0)
        return true;
    if (loader->is_timing)
        load_latencies_add_run(&loader->latencies, launch->jvm.folder, operations);
    loader->last_step_ns = launch->companion.exited_ns - launch->companion.started_ns;
    loader->steps = (struct steps){
        .count = loader->steps.count + 1,
        .wall_ns = os_monotonic_ns(),
        .cpu_ns = moving_tree_cpu_ns(launch),
        .operations = loader->steps.operations + operations,
        .timed_seconds = loader->steps.timed_seconds +
                         (double)(loader->last_step_ns - loader->held_ns) / NS_PER_SECOND,
    };
    if (!loader->is_timing && warming_wants_mark(&loader->warming, loader->steps.wall_ns))
        warming_add(&loader->warming, launch_mark(launch));
    return true;
}

static bool start_run(struct launch *launch, struct error *err)
{
    struct loader *loader = launch->driver_state;
    loader->held_ns = 0;
    if (!companion_run(launch, &loader->command, LOAD_OUTPUT, err))
        return false;
    if (loader->held_since_ns) {
        companion_pause(launch, true);
        loader->held_since_ns = launch->companion.started_ns;
    }
    return true;
}

static bool begin(struct launch *launch, struct error *err)
{
    struct loader *loader = launch->driver_state;
    loader->is_loading = true;
    warming_add(&loader->warming, launch_mark(launch));
    return moving_spread_out(launch, err) && start_run(launch, err);
}

static bool poll(struct launch *launch, struct error *err)
{
    const struct loader *loader = launch->driver_state;
    if (!launch->ready_ns)
        return readiness_check(launch, err);
    return !loader->is_loading || !companion_has_ended(launch) ||
           (count_run(launch, err) && start_run(launch, err));
}

/* The load is stopped where it stands. Its counts stay right, but its clock runs on. */
static void hold(struct launch *launch, bool held)
{
    struct loader *loader = launch->driver_state;
    if (!loader->is_loading || held == (loader->held_since_ns != 0))
        return;
    companion_pause(launch, held);
    int64_t now_ns = os_monotonic_ns();
    if (!held && !launch->companion.exited_ns)
        loader->held_ns += now_ns - loader->held_since_ns;
    loader->held_since_ns = held ? now_ns : 0;
    loader->was_held = true;
}

static void open_window(struct launch *launch)
{
    struct loader *loader = launch->driver_state;
    loader->is_timing = true;
}

static void read_steps(const struct launch *launch, struct mark *mark)
{
    const struct loader *loader = launch->driver_state;
    mark->steps = loader->steps;
    mark->operations = loader->steps.operations;
    mark->last_step_ns = loader->last_step_ns;
}

static void close_window(struct launch *launch)
{
    struct loader *loader = launch->driver_state;
    loader->is_loading = false;
    os_process_reap(&launch->companion);
    unlinkat(launch->jvm.folder_fd, LOAD_OUTPUT, 0);
}

static bool finish(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    const struct loader *loader = launch->driver_state;
    struct sample runs = mark_sample(opened, closed);
    warming_add_reading(&loader->warming, &record->readings);
    load_latencies_add_readings(
        &loader->latencies,
        loader->was_held
            ? "turns stop your load while its clock runs; use --url, or --schedule sequential"
            : NULL,
        &record->readings);
    if (loader->requests)
        readings_set(&record->readings, "requests_per_second", runs.operations / runs.seconds);
    if (loader->latencies.histogram.count) /* only then is it known to report its failures */
        readings_set(&record->readings, "error_share",
                     loader->failed / (loader->failed + runs.operations));
    return true;
}

static void release(void *state)
{
    struct loader *loader = state;
    pattern_destroy(loader->requests);
    words_release(&loader->command);
    warming_release(&loader->warming);
    free(loader);
}

const struct driver server_driver = {
    .name = "server",
    .readiness = "pass its readiness check",
    .needs_port = true,
    .prepare = prepare,
    .poll = poll,
    .begin = begin,
    .read = read_steps,
    .hold = hold,
    .open_window = open_window,
    .close_window = close_window,
    .finish = finish,
    .release = release,
};
