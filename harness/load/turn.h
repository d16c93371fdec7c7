/* One unbroken stretch of sending, judged by its backlog: the requests that are due and not yet
 * answered.
 *
 * A turn that stopped on time would leave the rest of a stall in the other arm's turn, where no
 * request meets it. So it goes on until its backlog is as low as it was lately. The next turn then
 * starts from the queue that an unbroken load would have had. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A turn may run over by this much. */
#define LONGEST_OVERRUN_NS 2000000000LL

struct turn {
    int64_t began_ns, held_ns;             /* the second is 0 until it is told to stop */
    int64_t least_backlog, least_before;   /* in this turn, and in the last */
    int64_t spans, span_floor, last_floor; /* the least backlog in this span, and the last */
};

/* `turn` is the last one, or zeroed. */
void turn_begin(struct turn *turn, int64_t now_ns);
/* Call whenever the backlog may have changed. Gives how much it has lastingly grown since the last
 * call: neither a short stall nor a server that is slow but keeps up adds to that. */
int64_t turn_observe(struct turn *turn, int64_t now_ns, int64_t backlog);
bool turn_is_over(const struct turn *turn, int64_t now_ns, int64_t backlog);
