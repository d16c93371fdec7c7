/* A workload under tare.Main, which publishes its progress in shared memory. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "measure/driver.h"

static bool prepare(struct launch *launch, struct error *err)
{
    launch->page = progress_page_create(launch->plan->workload.threads, err);
    return launch->page != NULL;
}

static bool poll(struct launch *launch, struct error *err)
{
    launch->ready_ns = progress_page_ready_ns(launch->page);
    return true;
}

static bool begin(struct launch *launch, struct error *err)
{
    os_process_send_byte(&launch->process);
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

static bool finish(struct launch *launch, json_t *record, struct error *err)
{
    const struct workload_plan *workload = &launch->plan->workload;
    const struct mark *from = &launch->opened, *to = &launch->closed;
    double window_ns = (double)(to->wall_ns - from->wall_ns);
    if (workload->tally) {
        char *name = text_format("%s_per_second", workload->tally);
        reading_set(record, name, (to->tally - from->tally) / window_ns * NS_PER_SECOND);
        free(name);
    }
    if (workload->level)
        reading_set(record, workload->level, to->level);
    if (workload->blocks)
        reading_set(record, "blocked_share",
                    (to->blocked_ns - from->blocked_ns) / window_ns / workload->threads);
    return true;
}

const struct driver page_driver = {
    .readiness = "start",
    .prepare = prepare,
    .poll = poll,
    .begin = begin,
    .read = read_page,
    .rest = rest,
    .finish = finish,
};
