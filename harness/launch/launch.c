/* A launch's life, from its creation to its exit. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/files.h"
#include "base/memory.h"
#include "collectors/live/census.h"
#include "launch/drivers/driver.h"
#include "launch/leftovers.h"
#include "launch/moving.h"
#include "launch/probes.h"
#include "launch/progress_page.h"
#include "launch/seats.h"
#include "launch/switching.h"
#include "launch/wrapper.h"
#include "os/ports.h"
#include "plan/arm_flags.h"
#include "plan/flags.h"

#define LAST_OUTPUT_LINES 20
#define EXIT_AFTER_SIGTERM (128 + SIGTERM)

int64_t launch_clock_ns(void)
{
    return os_monotonic_ns();
}

bool launch_interrupted(void)
{
    return os_interrupted();
}

int launch_continuations(void)
{
    return os_continuations();
}

bool launch_shows_threads(void)
{
    return os_times_threads();
}

void launch_wait(struct launch *const *launches, size_t count, int64_t deadline_ns)
{
    struct os_process **processes = (struct os_process **)memory_new(2 * count, sizeof(void *));
    size_t watched = 0;
    for (size_t i = 0; i < count; i++) {
        processes[watched++] = &launches[i]->jvm.process;
        if (os_process_exists(&launches[i]->companion))
            processes[watched++] = &launches[i]->companion;
    }
    os_wait(processes, watched, deadline_ns);
    free((void *)processes);
}

struct launch *launch_create(const struct launch_order *order)
{
    const struct arm *arm = order->arm;
    struct launch *launch = memory_new(1, sizeof *launch);
    *launch = (struct launch){
        .order = *order,
        .workload = &arm->workload,
        .driver = driver_named(order->task == TASK_EMPTY ? "whole" : arm->workload.driver),
        .jvm = jvm_in(text_format("%s-%s%s", order->folder, side_names[order->side],
                                  order->task == TASK_EMPTY ? "-empty" : "")),
        .threads = thread_list_create(),
        .census = census_create(arm),
        .arm = *arm,
    };
    if (order->trades)
        switching_start_off(launch);
    launch->gc_log = text_format("%s/" GC_LOG_NAME, launch->jvm.folder);
    launch->evidence = evidence_watch(&launch->arm.profiler, launch->jvm.folder);
    return launch;
}

void launch_destroy(struct launch *launch)
{
    if (!launch)
        return;
    leftovers_reap(&launch->companion);
    char *scratch = text_format("%s/" SCRATCH_NAME, launch->jvm.folder);
    jvm_release(&launch->jvm);
    files_remove_folder(scratch);
    free(scratch);
    if (launch->driver_state)
        launch->driver->release(launch->driver_state);
    observation_destroy(launch->observation);
    progress_page_destroy(launch->page);
    evidence_release(&launch->evidence);
    thread_list_destroy(launch->threads);
    readings_release(&launch->probed);
    census_destroy(launch->census);
    free(launch->shared_file);
    free(launch->gc_log);
    free(launch);
}

struct launch_status launch_status(const struct launch *launch)
{
    return (struct launch_status){
        .started_ns = launch->jvm.process.started_ns,
        .ready_ns = launch->ready_ns,
        .exited_ns = launch->jvm.process.exited_ns,
        .readiness = launch->driver->readiness,
        .jdk_major = launch->order.arm->jdk->major,
        .sets_threads_apart = launch->order.seats->by_arm[launch->order.side].profiler != NULL,
        .is_ready_to_time =
            !launch->driver->is_ready_to_time || launch->driver->is_ready_to_time(launch),
        .has_load = os_process_exists(&launch->companion),
        .exited_early = launch->exited_early,
        .failed = launch->failed,
    };
}

static bool prepare_folder(struct launch *launch, struct error *err)
{
    if (launch->driver->needs_port && !(launch->jvm.port = ports_find_free(err)))
        return false;
    if (wrapper_is_used(launch))
        return wrapper_prepare(launch, err);
    const struct arm *arm = &launch->arm;
    struct words arguments = arm_arguments(arm, launch->order.task == TASK_EMPTY);
    bool ok =
        jvm_prepare(&launch->jvm,
                    &(struct jvm_order){arm->jdk->java, &arm->profiler.environment, &arguments,
                                        arm->profiler.files, arm->profiler.file_count,
                                        arm->workload.is_wrapped ? NULL : &arm->environment},
                    err);
    words_release(&arguments);
    return ok;
}

static bool create_process(struct launch *launch, struct error *err)
{
    const struct launch_order *order = &launch->order;
    int node = order->seats->by_arm[order->side].memory_node;
    const struct placement *placement = order->seats->placement;
    bool ok =
        placement_lend_memory(placement, node, err) &&
        jvm_create_process(&launch->jvm, launch->page ? progress_page_fd(launch->page) : -1, err);
    placement_take_back_memory(placement, node);
    return ok;
}

bool launch_prepare(struct launch *launch, size_t set, struct error *err)
{
    launch->set = set;
    if (!prepare_folder(launch, err) ||
        (launch->driver->prepare && !launch->driver->prepare(launch, err)) ||
        !create_process(launch, err))
        return false;
    struct subject subject = launch_subject(launch, (struct mark){0}, (struct mark){0});
    launch->observation = observation_attach(&subject);
    if (launch->order.task != TASK_STEADY) {
        observation_open_window(launch->observation);
        os_process_close_input(&launch->jvm.process);
        launch->opened_epoch_ns = os_epoch_ns();
    }
    return moving_take_seat(launch, err);
}

void launch_start(struct launch *launch)
{
    os_process_start(&launch->jvm.process);
}

static void note_shared_file(struct launch *launch)
{
    char *own[] = {launch->jvm.folder, "/tmp/hsperfdata_", "/proc/", "/sys/"};
    if (!launch->shared_file && !launch->jvm.process.exited_ns)
        launch->shared_file = os_process_writes_elsewhere(launch->jvm.process.pid,
                                                          &(struct words){own, COUNT_OF(own)});
}

bool launch_follow(struct launch *launch, bool must_live, struct error *err)
{
    if (!files_check_output(launch->jvm.output_path, err))
        return launch_blame(launch, err);
    if (launch->order.plan->tries_turns && launch->order.keeps_detail)
        note_shared_file(launch);
    if (!launch->jvm.process.started_ns)
        return true;
    if (!must_live)
        return wrapper_follow(launch, err);
    if (!launch->jvm.process.exited_ns)
        return (launch->driver->poll(launch, err) && wrapper_follow(launch, err)) ||
               launch_blame(launch, err);
    if (!launch_check_exit(launch, err))
        return false;
    launch->exited_early = true;
    error_set(err, "it exited before it was told to");
    return launch_blame(launch, err);
}

bool launch_begin(struct launch *launch, struct error *err)
{
    return ((!launch->driver->begin || launch->driver->begin(launch, err)) &&
            switching_run(launch, &launch->arm.profiler.attach, err)) ||
           launch_blame(launch, err);
}

void launch_make_room(struct launch *launch, bool is_needed)
{
    if (moving_has_spare_cores(launch))
        moving_borrow_cores(launch, is_needed);
    else if (launch->driver->rest)
        launch->driver->rest(launch, is_needed);
}

static int64_t held_ns_at(const struct launch *launch, int64_t now_ns)
{
    return launch->held_ns + (launch->held_since_ns ? now_ns - launch->held_since_ns : 0);
}

void launch_hold(struct launch *launch, bool held)
{
    if (held == (launch->held_since_ns != 0) || launch->jvm.process.exited_ns)
        return;
    /* Once it goes on, it may keep tare off its core. */
    int64_t now_ns = os_monotonic_ns();
    if (launch->driver->hold)
        launch->driver->hold(launch, held);
    else
        moving_hold(launch, held);
    launch->held_ns = held_ns_at(launch, now_ns);
    launch->held_since_ns = held ? now_ns : 0;
}

struct mark launch_mark(const struct launch *launch)
{
    struct mark mark = {.cpu_ns = moving_tree_cpu_ns(launch),
                        .epoch_ns = os_epoch_ns(),
                        .wall_ns = os_monotonic_ns()};
    mark.held_ns = held_ns_at(launch, mark.wall_ns);
    launch->driver->read(launch, &mark);
    return mark;
}

struct mark launch_mark_exactly(struct launch *launch)
{
    struct mark mark = launch_mark(launch);
    census_glance(launch->census, launch->jvm.process.pid);
    return mark;
}

struct thread_times launch_thread_times(struct launch *launch, struct mark now)
{
    moving_find_helpers(launch);
    return census_take(launch->census, launch->jvm.process.pid, now);
}

void launch_open_timing(struct launch *launch)
{
    moving_find_busy_threads(launch);
    evidence_open_window(&launch->evidence);
    observation_open_window(launch->observation);
    if (launch->driver->open_window)
        launch->driver->open_window(launch);
}

void launch_close_timing(struct launch *launch)
{
    if (launch->driver->close_window)
        launch->driver->close_window(launch);
    observation_close_window(launch->observation);
    launch->timed_peak_rss_bytes = os_process_peak_rss_bytes(launch->jvm.process.pid);
}

void launch_stop(struct launch *launch)
{
    probes_run(launch);
    launch->stopped_ns = os_monotonic_ns();
    if (launch->page)
        os_process_close_input(&launch->jvm.process);
    else
        os_process_terminate(&launch->jvm.process);
}

bool launch_check_exit(struct launch *launch, struct error *err)
{
    leftovers_reap(&launch->jvm.process);
    int status = launch->jvm.process.status;
    /* A script has its own ways to end with its JVM, whose account shows that it was not killed. */
    if (launch->stopped_ns && launch->jvm.process.pid != launch->jvm.process.root)
        return true;
    if (launch->stopped_ns && !launch->page && WIFEXITED(status) &&
        WEXITSTATUS(status) == EXIT_AFTER_SIGTERM)
        return true;
    if (WIFSIGNALED(status))
        error_set(err, "it was ended by signal %d (%s)%s", WTERMSIG(status),
                  strsignal(WTERMSIG(status)),
                  WTERMSIG(status) == SIGKILL ? "; if nobody sent that, memory ran out" : "");
    else if (WEXITSTATUS(status))
        error_set(err, "it exited with code %d", WEXITSTATUS(status));
    return status == 0 || launch_blame(launch, err);
}

bool launch_mark_life(struct launch *launch, struct mark *opened, struct mark *closed,
                      struct warmup_history *history, struct error *err)
{
    const struct os_process *process = &launch->jvm.process;
    observation_close_window(launch->observation);
    if (!launch_check_exit(launch, err))
        return false;
    *opened = (struct mark){.wall_ns = process->started_ns, .epoch_ns = launch->opened_epoch_ns};
    *closed = (struct mark){.wall_ns = process->exited_ns,
                            .epoch_ns = os_epoch_ns(),
                            .cpu_ns = process->usage.cpu_ns,
                            .held_ns = held_ns_at(launch, process->exited_ns),
                            .operations = 1};
    return !launch->driver->mark_life ||
           launch->driver->mark_life(launch, opened, closed, history, err) ||
           launch_blame(launch, err);
}

bool launch_blame(struct launch *launch, struct error *err)
{
    launch->failed = true;
    return error_context(err, "the %s JVM", launch->order.plan->arms[launch->order.side].name);
}

struct failure launch_failure(const struct launch *launch, const char *reason)
{
    char *output = files_tail_of(launch->jvm.output_path, LAST_OUTPUT_LINES);
    return (struct failure){text_copy(reason), words_quote(&launch->jvm.argv),
                            output ? output : text_copy(""), text_copy(launch->jvm.folder)};
}
