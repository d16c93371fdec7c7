/* A workload under tare.Main, which publishes its progress in shared memory. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/drivers/driver.h"
#include "launch/progress_page.h"

static bool prepare(struct launch *launch, struct error *err)
{
    launch->page = progress_page_create(launch->workload->threads, err);
    return launch->page != NULL;
}

static bool poll(struct launch *launch, struct error *err)
{
    launch->ready_ns = progress_page_ready_ns(launch->page);
    return true;
}

static bool begin(struct launch *launch, struct error *err)
{
    os_process_send_byte(&launch->jvm.process);
    return true;
}

static void read_page(const struct launch *launch, struct mark *mark)
{
    progress_page_read(launch->page, mark);
}

static void rest(struct launch *launch, bool rests)
{
    progress_page_set_rest(launch->page, rests);
}

static bool finish(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    const struct workload *workload = launch->workload;
    const struct mark *from = &opened, *to = &closed;
    double window_ns = mark_seconds(opened, closed) * NS_PER_SECOND;
    if (workload->tally) {
        char *name = text_format("%s_per_second", workload->tally);
        readings_set(&record->readings, name,
                     (to->tally - from->tally) / window_ns * NS_PER_SECOND);
        free(name);
    }
    if (workload->level)
        readings_set(&record->readings, workload->level, to->level);
    if (workload->blocks && to->held_ns > from->held_ns)
        readings_set_unavailable(&record->readings, "blocked_share", CLOCK_RAN_ON);
    else if (workload->blocks)
        readings_set(&record->readings, "blocked_share",
                     (to->blocked_ns - from->blocked_ns) / window_ns / workload->threads);
    return true;
}

const struct driver loop_driver = {
    .name = "loop",
    .readiness = "start",
    .prepare = prepare,
    .poll = poll,
    .begin = begin,
    .read = read_page,
    .rest = rest,
    .finish = finish,
};
