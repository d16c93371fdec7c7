#include "measure/lanes.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "os/os.h"

#define TICK_NS (100 * NS_PER_MS)

struct lane {
    pid_t pid;
    int answer_fd;
};

static struct lane start_lane(int number, lane_work *work, void *context)
{
    struct error ignored;
    struct lane lane = {-1, os_memory_file(&ignored)};
    lane.pid = lane.answer_fd < 0 ? -1 : os_fork_worker();
    if (lane.pid == 0)
        _exit(json_dumpfd(work(context, number), lane.answer_fd, JSON_COMPACT) != 0);
    return lane;
}

json_t *lanes_run(const struct trial *trial, int count, lane_work *work, void *context)
{
    struct lane *lanes = memory_new((size_t)count, sizeof *lanes);
    for (int i = 0; i < count; i++)
        lanes[i] = start_lane(i, work, context);
    json_t *answers = json_array();
    for (int i = 0; i < count; i++) {
        while (lanes[i].pid > 0 && !os_await_worker(lanes[i].pid, TICK_NS))
            trial->tick(trial->tick_context, "side by side");
        json_t *answer = lseek(lanes[i].answer_fd, 0, SEEK_SET) == 0
                             ? json_loadfd(lanes[i].answer_fd, 0, NULL)
                             : NULL;
        json_array_append_new(answers, answer ? answer : json_null());
        if (lanes[i].answer_fd >= 0)
            close(lanes[i].answer_fd);
    }
    free(lanes);
    return answers;
}
