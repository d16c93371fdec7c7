#include "load/turn.h"

#include "base/units.h"

/* A turn starts with no backlog, which says nothing of a server that always has several at work. */
#define FILLING_NS (10 * NS_PER_MS)
#define SPAN_NS (500 * NS_PER_MS)
#define UNKNOWN INT64_MAX

void turn_begin(struct turn *turn, int64_t now_ns)
{
    *turn = (struct turn){now_ns, .least_backlog = UNKNOWN,
                          .least_before = turn->began_ns ? turn->least_backlog : UNKNOWN,
                          .span_floor = UNKNOWN};
}

int64_t turn_observe(struct turn *turn, int64_t now_ns, int64_t backlog)
{
    int64_t age_ns = now_ns - turn->began_ns, growth = 0;
    if (age_ns >= FILLING_NS && !turn->held_ns && backlog < turn->least_backlog)
        turn->least_backlog = backlog;
    if (age_ns / SPAN_NS > turn->spans) {
        /* The first span's floor is that of the empty start. */
        growth = turn->spans >= 2 ? turn->span_floor - turn->last_floor : 0;
        turn->spans = age_ns / SPAN_NS;
        turn->last_floor = turn->span_floor;
        turn->span_floor = UNKNOWN;
    }
    turn->span_floor = backlog < turn->span_floor ? backlog : turn->span_floor;
    return growth;
}

bool turn_is_over(const struct turn *turn, int64_t now_ns, int64_t backlog)
{
    return turn->held_ns && ((backlog <= turn->least_backlog && backlog <= turn->least_before) ||
                             now_ns - turn->held_ns >= LONGEST_OVERRUN_NS);
}
