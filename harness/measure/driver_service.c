/* A workload that serves requests, while a JVM without a profiler sends them and times each one. */
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "measure/driver.h"
#include "measure/helper.h"
#include "measure/latency.h"

#define LOAD_OUTPUT "load.txt"
#define LEAST_ANSWERED_SHARE 0.9
#define LONGEST_MEDIAN_IN_WINDOWS 0.025
#define MOST_HELD_BACK_SHARE 0.5

static bool prepare(struct launch *launch, struct error *err)
{
    return page_driver.prepare(launch, err);
}

static bool poll(struct launch *launch, struct error *err)
{
    return page_driver.poll(launch, err) &&
           (!helper_has_ended(launch) || helper_check_exit(launch, "load", LOAD_OUTPUT, err));
}

static bool begin(struct launch *launch, struct error *err)
{
    struct words command = {0};
    words_add(&command, launch->plan->jdk->java);
    words_extend(&command, &launch->plan->workload.load);
    bool ok = page_driver.begin(launch, err) && helper_start(launch, &command, LOAD_OUTPUT, err);
    words_release(&command);
    return ok;
}

static void read_page(const struct launch *launch, struct mark *mark)
{
    page_driver.read(launch, mark);
}

static void open_window(struct launch *launch)
{
    os_process_send_byte(&launch->helper);
}

static void close_window(struct launch *launch)
{
    os_process_close_input(&launch->helper);
}

/* A stall at the window's end also leaves requests unanswered, but does not move the median. A
 * server that is only just too slow answers nearly all, but from behind a growing queue. */
static bool has_kept_up(const json_t *summary)
{
    double due = document_get_number(summary, "due");
    return document_get_number(summary, "held_back") <= MOST_HELD_BACK_SHARE * due &&
           (document_get_number(summary, "answered") >= LEAST_ANSWERED_SHARE * due ||
            document_get_number(summary, "p50") <=
                LONGEST_MEDIAN_IN_WINDOWS * document_get_number(summary, "seconds"));
}

static bool add_latencies(const struct launch *launch, const json_t *summary, json_t *record,
                          struct error *err)
{
    double due = document_get_number(summary, "due");
    double answered = document_get_number(summary, "answered");
    if (!(due > 0))
        return error_set(err,
                         "no request fell due inside the window; raise the rate or the window");
    bool kept_up = has_kept_up(summary);
    if (!kept_up && launch->side == SIDE_BASELINE)
        return error_set(err,
                         "it cannot hold %.0f requests a second, and answered %.0f from behind a "
                         "queue, so latency would only measure the window's length; lower the rate",
                         launch->plan->workload.paced_rate,
                         answered / document_get_number(summary, "seconds"));
    json_object_set_new(record, "kept_up", json_boolean(kept_up));
    json_object_set_new(record, "requests", json_integer((json_int_t)due));
    for (int i = 0; i < LATENCY_STATISTICS; i++)
        reading_set(record, latency_statistics[i].reading,
                    document_get_number(summary, latency_statistics[i].name));
    return true;
}

static bool finish(struct launch *launch, json_t *record, struct error *err)
{
    char *path = text_format("%s/latency.json", launch->folder);
    json_error_t fault;
    json_t *summary = json_load_file(path, 0, &fault);
    bool ok = summary ? add_latencies(launch, summary, record, err)
                      : error_set(err, "cannot read its latencies: %s", fault.text);
    json_decref(summary);
    free(path);
    return ok;
}

const struct driver service_driver = {
    .readiness = "start",
    .needs_port = true,
    .prepare = prepare,
    .poll = poll,
    .begin = begin,
    .read = read_page,
    .open_window = open_window,
    .close_window = close_window,
    .finish = finish,
};
