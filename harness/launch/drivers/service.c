/* A workload that serves requests, while a JVM without a profiler sends them and times each one. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "launch/companion.h"
#include "launch/drivers/driver.h"
#include "plan/jdk.h"

#define LOAD_OUTPUT "load.txt"
#define LEAST_ANSWERED_SHARE 0.9
#define LONGEST_MEDIAN_IN_WINDOWS 0.025
#define MOST_HELD_BACK_SHARE 0.5

/* As workloads/tare/service/Latencies.java writes it. */
struct summary {
    double seconds, due, answered, held_back;
    double latencies_seconds[LATENCY_STATISTICS]; /* the median first */
};

static bool prepare(struct launch *launch, struct error *err)
{
    return loop_driver.prepare(launch, err);
}

static bool poll(struct launch *launch, struct error *err)
{
    return loop_driver.poll(launch, err) &&
           (!companion_has_ended(launch) || companion_check_exit(launch, "load", LOAD_OUTPUT, err));
}

static bool begin(struct launch *launch, struct error *err)
{
    struct words command = {0};
    words_add(&command, launch->order.arm->jdk->java);
    words_extend(&command, &launch->workload->load);
    bool ok =
        loop_driver.begin(launch, err) && companion_start(launch, &command, LOAD_OUTPUT, -1, err);
    words_release(&command);
    return ok;
}

static void read_page(const struct launch *launch, struct mark *mark)
{
    loop_driver.read(launch, mark);
}

static void open_window(struct launch *launch)
{
    os_process_send_byte(&launch->companion);
}

/* The load says so once its warm-up's last requests have been answered. */
static bool is_ready_to_time(const struct launch *launch)
{
    return faccessat(launch->jvm.folder_fd, "load-steady", F_OK, 0) == 0;
}

static void close_window(struct launch *launch)
{
    os_process_close_input(&launch->companion);
}

/* A stall at the window's end also leaves requests unanswered, but does not move the median. A
 * server that is only just too slow answers nearly all, but from behind a growing queue. */
static bool has_kept_up(const struct summary *summary)
{
    return summary->held_back <= MOST_HELD_BACK_SHARE * summary->due &&
           (summary->answered >= LEAST_ANSWERED_SHARE * summary->due ||
            summary->latencies_seconds[0] <= LONGEST_MEDIAN_IN_WINDOWS * summary->seconds);
}

static bool read_summary(const struct launch *launch, struct summary *out, struct error *err)
{
    char *line = companion_output(launch, "latency.txt", 1);
    double *latencies = out->latencies_seconds;
    bool ok = sscanf(line, "%lf %lf %lf %lf %lf %lf %lf %lf", &out->seconds, &out->due,
                     &out->answered, &out->held_back, &latencies[0], &latencies[1], &latencies[2],
                     &latencies[3]) == 4 + LATENCY_STATISTICS;
    free(line);
    return ok || error_set(err, "its load left no latencies in %s", launch->jvm.folder);
}

static bool finish(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    struct summary summary;
    if (!read_summary(launch, &summary, err))
        return false;
    if (!(summary.due > 0))
        return error_set(err,
                         "no request fell due inside the window; raise the rate or the window");
    bool kept_up = has_kept_up(&summary);
    if (!kept_up && launch->order.side == SIDE_BASELINE)
        return error_set(err,
                         "it cannot hold %.0f requests a second, and answered %.0f from behind a "
                         "queue, so latency would only measure the window's length; lower the rate",
                         launch->workload->paced_rate, summary.answered / summary.seconds);
    record->kept_up = kept_up ? MAYBE_YES : MAYBE_NO;
    record->requests = summary.due;
    for (int i = 0; i < LATENCY_STATISTICS; i++)
        readings_set(&record->readings, latency_statistics[i].reading,
                     summary.latencies_seconds[i]);
    return true;
}

const struct driver service_driver = {
    .name = "service",
    .readiness = "start",
    .needs_port = true,
    .prepare = prepare,
    .poll = poll,
    .begin = begin,
    .read = read_page,
    .open_window = open_window,
    .is_ready_to_time = is_ready_to_time,
    .close_window = close_window,
    .finish = finish,
};
