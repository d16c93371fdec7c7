#include "run/lanes.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "os/os.h"

#define TICK_NS (100 * NS_PER_MS)

struct lane {
    pid_t pid;
    int answer_fd;
};

static void stay_silent(void *context, const char *phase)
{
}

static struct lane start_lane(struct round_answer (*measure)(struct round_order *),
                              struct round_order *order)
{
    struct lane lane = {-1, os_memory_file(&(struct error){0})};
    lane.pid = lane.answer_fd < 0 ? -1 : os_fork_worker();
    if (lane.pid != 0)
        return lane;
    order->tick = stay_silent;
    struct round_answer answer = measure(order);
    _exit(json_dumpfd(codec_write(&round_answer_shape, &answer), lane.answer_fd, JSON_COMPACT) !=
          0);
}

static struct round_answer finish_lane(struct lane lane, const struct round_order *order)
{
    while (lane.pid > 0 && !os_await_worker(lane.pid, TICK_NS))
        order->tick(order->tick_context, "side by side");
    json_t *written =
        lseek(lane.answer_fd, 0, SEEK_SET) == 0 ? json_loadfd(lane.answer_fd, 0, NULL) : NULL;
    struct round_answer answer = {0};
    if (!codec_read(&round_answer_shape, written, &answer, &(struct error){0})) {
        codec_release(&round_answer_shape, &answer);
        answer = round_failed("a pair's own process died");
    }
    json_decref(written);
    if (lane.answer_fd >= 0)
        close(lane.answer_fd);
    return answer;
}

void lanes_measure(struct round_answer (*measure)(struct round_order *order),
                   struct round_order *orders, size_t count, struct round_answer *answers)
{
    struct lane *lanes = memory_new(count, sizeof *lanes);
    for (size_t i = 0; i < count; i++)
        lanes[i] = start_lane(measure, &orders[i]);
    for (size_t i = 0; i < count; i++)
        answers[i] = finish_lane(lanes[i], &orders[i]);
    free(lanes);
}
