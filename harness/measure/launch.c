#include "measure/launch.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "measure/accuracy.h"
#include "measure/driver.h"
#include "measure/flame.h"
#include "measure/jvm_account.h"
#include "os/ports.h"
#include "plan/flags.h"
#include "plan/leftovers.h"
#include "plan/options.h"

#define LAST_OUTPUT_LINES 20
#define NO_CPU_CLOCK "this system has no CPU clock for a JVM that runs"
#define EXIT_AFTER_SIGTERM (128 + SIGTERM)

static void add_option(struct launch *launch, const char *option)
{
    words_take(&launch->argv, launch_fill(launch, option));
    if (strcmp(option, "-Xlog:disable") != 0)
        return;
    /* That also ended tare's GC log. */
    struct words log = {0};
    flags_add_gc_log(launch->plan->jdk, &log);
    for (size_t i = 0; i < log.count; i++)
        words_take(&launch->argv, launch_fill(launch, log.items[i]));
    words_release(&log);
}

static void add_program(struct launch *launch, enum program program)
{
    const struct workload_plan *workload = &launch->plan->workload;
    struct words *argv = &launch->argv;
    if (program != PROGRAM_EMPTY && workload->command.count) {
        size_t options = options_count_in(&workload->command);
        for (size_t i = 1; i <= options; i++)
            add_option(launch, workload->command.items[i]);
        for (size_t i = 1 + options; i < workload->command.count; i++)
            words_take(argv, launch_fill(launch, workload->command.items[i]));
        return;
    }
    words_add(argv, "-cp");
    words_add(argv, workload->class_path);
    words_add(argv, program == PROGRAM_EMPTY ? "tare.Empty" : "tare.Main");
    if (program == PROGRAM_EMPTY)
        return;
    words_add(argv, workload->class_name);
    words_add(argv, os_shared_file_path);
    for (size_t i = 0; i < workload->arguments.count; i++)
        words_take(argv, launch_fill(launch, workload->arguments.items[i]));
}

char *launch_fill(const struct launch *launch, const char *text)
{
    char *plain_folder = os_plain_path(launch->folder_fd, launch->folder);
    char *port = launch->port ? text_format("%d", launch->port) : text_copy(PORT_PLACEHOLDER);
    char *with_port = flags_fill(text, PORT_PLACEHOLDER, port);
    char *with_both = flags_fill(with_port, PLAIN_FOLDER_PLACEHOLDER, plain_folder);
    char *filled = flags_fill_folder(with_both, launch->folder);
    free(plain_folder);
    free(port);
    free(with_port);
    free(with_both);
    return filled;
}

static void build_command_line(struct launch *launch, enum program program)
{
    struct words flags = {0}, users = {0};
    plan_side_flags(launch->plan, launch->side, &flags, &users);
    words_extend(&flags, &users);
    const struct words *environment = &launch->plan->profilers[launch->side].environment;
    if (environment->count)
        words_add(&launch->argv, "env");
    for (size_t i = 0; i < environment->count; i++)
        words_take(&launch->argv, launch_fill(launch, environment->items[i]));
    words_add(&launch->argv, launch->plan->jdk->java);
    for (size_t i = 0; i < flags.count; i++)
        add_option(launch, flags.items[i]);
    add_program(launch, program);
    words_release(&flags);
    words_release(&users);
}

static bool save_text(const struct launch *launch, const char *name, const char *text,
                      struct error *err)
{
    char *path = text_format("%s/%s", launch->folder, name);
    FILE *file = fopen(path, "we");
    bool ok = file && fprintf(file, "%s\n", text) > 0;
    if ((file && fclose(file) != 0) || !ok)
        ok = error_set(err, "cannot write %s: %m", path);
    free(path);
    return ok;
}

static bool prepare_folder(struct launch *launch, enum program program, struct error *err)
{
    if (!files_make_folder(launch->folder, err))
        return false;
    launch->folder_fd = open(launch->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    build_command_line(launch, program);
    char *line = words_quote(&launch->argv);
    bool ok = save_text(launch, "command.txt", line, err);
    free(line);
    const char *name;
    json_t *text;
    json_object_foreach (launch->plan->profilers[launch->side].files, name, text)
        ok = ok && save_text(launch, name, json_string_value(text), err);
    return ok;
}

static struct subject subject_of(const struct launch *launch)
{
    return (struct subject){
        .pid = launch->process.pid,
        .gc_log = launch->gc_log,
        .recording = evidence_recording(&launch->evidence),
        .folder = launch->folder,
        .counters = launch->counters,
        .is_users_program = launch->plan->workload.is_users,
        .whole_process = !launch->driver,
        .from_epoch_ns = launch->opened.epoch_ns,
        .to_epoch_ns = launch->closed.epoch_ns,
        .seconds = (double)(launch->closed.wall_ns - launch->opened.wall_ns) / NS_PER_SECOND,
        .operations = mark_operations(launch->opened, launch->closed),
        .cpu_seconds = mark_cpu_seconds(launch->opened, launch->closed),
        .lifetime_context_switches = launch->process.usage.context_switches,
    };
}

static const struct driver *driver_for(const struct comparison_plan *plan)
{
    const struct workload_plan *workload = &plan->workload;
    if (!workload->command.count)
        return workload->load.count ? &service_driver : &page_driver;
    return workload->iterations ? &printed_driver : workload->load.count ? &server_driver : NULL;
}

bool launch_create(struct launch *launch, const struct trial *trial, enum side side,
                   enum program program, const char *folder, struct error *err)
{
    const struct comparison_plan *plan = trial->plan;
    const struct driver *driver = program == PROGRAM_WORKLOAD ? driver_for(plan) : NULL;
    *launch = (struct launch){.plan = plan,
                              .side = side,
                              .driver = driver,
                              .counters = trial->counters,
                              .detail = trial->keeps_detail ? json_pack("{s[]}", "warmup") : NULL};
    launch->folder =
        text_format("%s-%s%s", folder, side_names[side], program == PROGRAM_EMPTY ? "-empty" : "");
    launch->output_path = text_format("%s/output.txt", launch->folder);
    launch->gc_log = text_format("%s/" GC_LOG_NAME, launch->folder);
    launch->evidence = evidence_watch(&plan->profilers[side], launch->folder);
    if ((driver && driver->needs_port && !(launch->port = ports_find_free(err))) ||
        !prepare_folder(launch, program, err))
        return false;
    int output_fd = open(launch->output_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output_fd < 0)
        return error_set(err, "cannot write %s: %m", launch->output_path);
    bool ok = (!driver || driver->prepare(launch, err)) &&
              placement_create_process(trial->placement, trial->seating.memory_node, &launch->argv,
                                       jdk_option_variables(), output_fd,
                                       launch->page ? progress_page_fd(launch->page) : -1,
                                       &launch->process, err);
    close(output_fd);
    if (ok) {
        struct subject subject = subject_of(launch);
        launch->observation = observation_attach(&subject);
    }
    return ok;
}

void launch_release(struct launch *launch)
{
    leftovers_reap(&launch->helper);
    leftovers_reap(&launch->process);
    const struct driver *driver = launch->plan ? driver_for(launch->plan) : NULL;
    if (driver && driver->release)
        driver->release(launch);
    json_decref(launch->detail);
    observation_destroy(launch->observation);
    progress_page_destroy(launch->page);
    evidence_release(&launch->evidence);
    words_release(&launch->argv);
    if (launch->folder_fd > 0)
        close(launch->folder_fd);
    free(launch->folder);
    free(launch->output_path);
    free(launch->gc_log);
}

struct mark launch_mark(const struct launch *launch)
{
    struct mark mark = {.cpu_ns = os_process_cpu_ns(launch->process.pid),
                        .epoch_ns = os_epoch_ns(),
                        .wall_ns = os_monotonic_ns()};
    launch->driver->read(launch, &mark);
    return mark;
}

void launch_stop(struct launch *launch)
{
    launch->stopped_ns = os_monotonic_ns();
    if (launch->page)
        os_process_close_input(&launch->process);
    else
        os_process_terminate(&launch->process);
}

bool launch_blame(struct launch *launch, struct error *err)
{
    launch->failed = true;
    return error_context(err, "the %s JVM", side_names[launch->side]);
}

bool launch_check_exit(struct launch *launch, struct error *err)
{
    leftovers_reap(&launch->process);
    int status = launch->process.status;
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

json_t *launch_describe_failure(const struct launch *launch, const char *reason)
{
    char *output = files_tail_of(launch->output_path, LAST_OUTPUT_LINES);
    return json_pack("{so so so so}", "reason", document_text(reason), "command",
                     document_take_text(words_quote(&launch->argv)), "last_output",
                     document_take_text(output ? output : text_copy("")), "folder",
                     document_text(launch->folder));
}

static void add_own_readings(const struct launch *launch, const struct subject *subject,
                             json_t *record)
{
    const struct os_process *process = &launch->process;
    reading_set(record, "seconds_per_operation",
                mark_seconds_per_operation(launch->opened, launch->closed));
    reading_set(record, "operations_per_second", subject->operations / subject->seconds);
    reading_set(record, "cpu_seconds_per_operation",
                mark_cpu_seconds_per_operation(launch->opened, launch->closed));
    reading_set(record, "utilisation",
                subject->cpu_seconds / subject->seconds / launch->plan->cores);
    if (isnan(subject->cpu_seconds)) {
        reading_unavailable(record, "cpu_seconds_per_operation", NO_CPU_CLOCK);
        reading_unavailable(record, "utilisation", NO_CPU_CLOCK);
    }
    reading_set(record, "peak_rss_bytes", (double)process->usage.peak_rss_bytes);
    if (!launch->driver)
        return;
    if (launch->plan->policy->profiler != PROFILER_SHARED)
        json_object_set_new(record, "threads_set_apart", json_integer(launch->threads_set_apart));
    reading_set(record, "startup_seconds",
                (double)(launch->ready_ns - process->started_ns) / NS_PER_SECOND);
    reading_set(record, "exit_seconds",
                (double)(process->exited_ns - launch->stopped_ns) / NS_PER_SECOND);
}

static bool check_account(const struct launch *launch, json_t *record, struct error *err)
{
    const struct comparison_plan *plan = launch->plan;
    struct jvm_account account = jvm_account_take(launch->folder);
    if (account.gc)
        json_object_set_new(record, "gc", json_string(account.gc));
    if (account.heap_bytes > 0)
        json_object_set_new(record, "heap_bytes", json_real(account.heap_bytes));
    return jvm_account_check(&account, plan->side_gcs[launch->side],
                             plan->heap_is_given ? plan->heap_bytes : 0, err);
}

json_t *launch_record(struct launch *launch, struct error *err)
{
    struct subject subject = subject_of(launch);
    json_t *record =
        json_pack("{so so sf sf sf s{}}", "folder", document_text(launch->folder), "recording",
                  document_text(subject.recording), "window_seconds", subject.seconds,
                  "window_start_epoch_seconds", (double)subject.from_epoch_ns / NS_PER_SECOND,
                  "operations", subject.operations, "readings");
    const struct driver *driver = driver_for(launch->plan);
    bool ok =
        check_account(launch, record, err) &&
        (!driver || !driver->finish || driver->finish(launch, record, err)) &&
        (evidence_check(&launch->evidence, &subject, launch->output_path, record, err) ||
         error_context(err, "no proof that %s ran", launch->plan->profilers[launch->side].name));
    if (ok) {
        add_own_readings(launch, &subject, record);
        if (launch->detail) {
            json_object_set_new(launch->detail, "flame", flame_of(launch));
            json_object_set(record, "detail", launch->detail);
        }
        observation_finish(launch->observation, &subject, record);
    }
    if (ok && accuracy_examine(launch->plan, launch->side, launch->folder, &subject, record, err))
        return record;
    json_decref(record);
    launch_blame(launch, err);
    return NULL;
}
