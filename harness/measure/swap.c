/* With no core to spare, tare runs on set 0 and takes its time from whichever side is there. That
 * is each side in turn, so the order of a swap is chosen to cost the same both times:
 *
 *   1. Idle threads of both sides. This is most of the work, and the only part that depends on how
 *      many threads a side has, but meanwhile each side's busy threads stay where they are.
 *   2. Busy threads of the side on set 0, which tare has just pre-empted.
 *   3. Busy threads of the other side. Only between 2 and 3 do the sides share a core. */
#include "measure/swap.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "os/os.h"

#define SHORTEST_PERIOD_NS (15 * NS_PER_MS)
/* Keeps tare's own share of a core the same however many threads there are. */
#define PERIOD_PER_THREAD_NS 450000
#define LONGEST_GAP_NS 300000
#define BUSY_SHARE_OF_BUSIEST 0.25

struct mover {
    pid_t pid;
    pid_t *threads, *busy; /* the second is sorted */
    size_t thread_count, busy_count;
    bool list_is_stale;
};

struct swapper {
    const struct placement *placement;
    const struct seating *seating;
    struct mover on_set[2];
    int64_t gap_ns, gaps_ns;
};

struct swapper *swapper_create(const struct placement *placement, const struct seating *seating,
                               const pid_t pids[2])
{
    struct swapper *swapper = memory_new(1, sizeof *swapper);
    *swapper = (struct swapper){placement, seating, {{.pid = pids[0]}, {.pid = pids[1]}}};
    return swapper;
}

void swapper_destroy(struct swapper *swapper)
{
    for (int set = 0; swapper && set < 2; set++) {
        free(swapper->on_set[set].threads);
        free(swapper->on_set[set].busy);
    }
    free(swapper);
}

static int compare_ids(const void *left, const void *right)
{
    return *(const pid_t *)left - *(const pid_t *)right;
}

static bool is_busy(const struct mover *mover, pid_t thread)
{
    return mover->busy_count &&
           bsearch(&thread, mover->busy, mover->busy_count, sizeof thread, compare_ids);
}

/* Listing costs more than moving. A new thread changes the count, unless another has ended, and
 * then the next move of that one fails. */
static void update_list(struct mover *mover)
{
    if (!mover->list_is_stale && os_thread_count(mover->pid) == mover->thread_count)
        return;
    free(mover->threads);
    mover->thread_count = os_list_threads(mover->pid, &mover->threads);
    mover->list_is_stale = false;
}

static void move_from(struct swapper *swapper, int set, bool busy)
{
    struct mover *mover = &swapper->on_set[set];
    for (size_t i = 0; i < mover->thread_count; i++)
        if (is_busy(mover, mover->threads[i]) == busy)
            mover->list_is_stale |= !placement_move_thread(swapper->placement, mover->threads[i],
                                                           swapper->seating->sets[1 - set]);
}

int64_t swapper_swap(struct swapper *swapper)
{
    for (int set = 0; set < 2; set++) {
        update_list(&swapper->on_set[set]);
        move_from(swapper, set, false);
    }
    move_from(swapper, 0, true);
    /* The thread that arrives next may keep tare off its core for a whole tick. */
    int64_t swapped_ns = os_monotonic_ns();
    move_from(swapper, 1, true);
    int64_t took_ns = os_monotonic_ns() - swapped_ns;
    swapper->gap_ns = took_ns < LONGEST_GAP_NS ? took_ns : swapper->gap_ns;
    swapper->gaps_ns += swapper->gap_ns;
    struct mover was_first = swapper->on_set[0];
    swapper->on_set[0] = swapper->on_set[1];
    swapper->on_set[1] = was_first;
    return swapped_ns;
}

int64_t swapper_gaps_ns(const struct swapper *swapper)
{
    return swapper ? swapper->gaps_ns : 0;
}

int64_t swapper_period_ns(const struct swapper *swapper)
{
    size_t threads = swapper->on_set[0].thread_count + swapper->on_set[1].thread_count;
    int64_t period_ns = (int64_t)threads * PERIOD_PER_THREAD_NS;
    return period_ns > SHORTEST_PERIOD_NS ? period_ns : SHORTEST_PERIOD_NS;
}

static void find_busy_threads(struct mover *mover)
{
    free(mover->busy);
    size_t count = os_list_threads(mover->pid, &mover->busy);
    int64_t *cpu_ns = memory_new(count + 1, sizeof *cpu_ns), busiest_ns = 0;
    for (size_t i = 0; i < count; i++) {
        cpu_ns[i] = os_thread_cpu_ns(mover->pid, mover->busy[i]);
        busiest_ns = cpu_ns[i] > busiest_ns ? cpu_ns[i] : busiest_ns;
    }
    mover->busy_count = 0;
    for (size_t i = 0; i < count; i++)
        if ((double)cpu_ns[i] >= BUSY_SHARE_OF_BUSIEST * (double)busiest_ns)
            mover->busy[mover->busy_count++] = mover->busy[i];
    if (mover->busy_count)
        qsort(mover->busy, mover->busy_count, sizeof *mover->busy, compare_ids);
    free(cpu_ns);
}

void swapper_find_busy_threads(struct swapper *swapper)
{
    for (int set = 0; set < 2; set++)
        find_busy_threads(&swapper->on_set[set]);
}
