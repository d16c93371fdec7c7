/* A user's server. Once it passes its readiness check, its load command runs again and again. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/companion.h"
#include "launch/drivers/driver.h"
#include "launch/drivers/load_errors.h"
#include "launch/drivers/printed_numbers.h"
#include "os/ports.h"

#define LOAD_LOG "load.txt"
#define LOAD_OUTPUT "load-last.txt"
#define CHECK_OUTPUT "ready.txt"
#define SUMMARY_LINES 100
/* A server may open its port a moment before it can serve. */
#define COLD_NS (2 * NS_PER_SECOND)

struct loader {
    struct words command;
    struct pattern *requests; /* NULL where a run counts as one operation */
    bool is_loading;
    int64_t first_run_ns;
    struct steps steps;
    int64_t last_step_ns;
};

static bool prepare(struct launch *launch, struct error *err)
{
    struct loader *loader = launch->driver_state = memory_new(1, sizeof *loader);
    const char *requests = launch->workload->requests;
    loader->requests = requests ? pattern_create(requests, err) : NULL;
    jvm_fill_all(&launch->jvm, &launch->workload->load, &loader->command);
    return (loader->requests || !requests) &&
           load_errors_watch_redirects(&loader->command, launch->jvm.folder, err);
}

static bool start(struct launch *launch, const struct words *command, const char *output_name,
                  struct error *err)
{
    if (!companion_start(launch, command, output_name, err))
        return false;
    os_process_close_input(&launch->companion);
    return true;
}

static bool check_readiness(struct launch *launch, struct error *err)
{
    const struct words *check = &launch->workload->ready;
    bool has_ended = companion_has_ended(launch);
    if (check->count ? has_ended && launch->companion.status == 0
                     : ports_accepts_connections(launch->jvm.port)) {
        launch->ready_ns = os_monotonic_ns();
        return true;
    }
    if (has_ended && WIFEXITED(launch->companion.status) &&
        WEXITSTATUS(launch->companion.status) == EXIT_NOT_EXECUTED)
        return companion_check_exit(launch, "readiness check", CHECK_OUTPUT, err);
    return !check->count || companion_is_running(launch) || start(launch, check, CHECK_OUTPUT, err);
}

/* Gives 0 for a run that failed while the server was cold. */
static bool count_requests(const struct launch *launch, double *count, struct error *err)
{
    const struct loader *loader = launch->driver_state;
    char *output = companion_output(launch, LOAD_OUTPUT, SUMMARY_LINES);
    bool ok = !loader->requests || printed_count(loader->requests, output, count, err) ||
              error_context(err, "cannot count the requests in %s/" LOAD_LOG, launch->jvm.folder);
    ok = ok && (*count > 0 ||
                error_set(err, "its load made no request; see %s/" LOAD_LOG, launch->jvm.folder));
    if (ok && !load_errors_subtract(output, count, err)) {
        *count = 0;
        ok = !loader->steps.count && launch->companion.started_ns < loader->first_run_ns + COLD_NS;
    }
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
    loader->last_step_ns = launch->companion.exited_ns - launch->companion.started_ns;
    loader->steps = (struct steps){
        .count = loader->steps.count + 1,
        .wall_ns = os_monotonic_ns(),
        .cpu_ns = os_process_cpu_ns(launch->jvm.process.pid),
        .operations = loader->steps.operations + operations,
        .timed_seconds = loader->steps.timed_seconds + (double)loader->last_step_ns / NS_PER_SECOND,
    };
    return true;
}

static bool begin(struct launch *launch, struct error *err)
{
    struct loader *loader = launch->driver_state;
    loader->is_loading = true;
    return start(launch, &loader->command, LOAD_OUTPUT, err);
}

static bool poll(struct launch *launch, struct error *err)
{
    const struct loader *loader = launch->driver_state;
    if (!launch->ready_ns)
        return check_readiness(launch, err);
    return !loader->is_loading || !companion_has_ended(launch) ||
           (count_run(launch, err) && begin(launch, err));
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

static void release(void *state)
{
    struct loader *loader = state;
    pattern_destroy(loader->requests);
    words_release(&loader->command);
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
    .close_window = close_window,
    .release = release,
};
