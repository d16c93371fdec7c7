/* Slot 0 holds the time at which the workload was ready, and whether it should rest. Then each
 * thread has a slot. workloads/tare/Progress.java is the other end. */
#include "launch/progress_page.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/os.h"

/* Two cache lines, which a CPU may fetch together, so that threads do not slow each other. */
#define SLOT_BYTES 128

struct slot {
    _Alignas(SLOT_BYTES) volatile int64_t operations;
    volatile int64_t tally, blocked_ns;
    volatile double level;
    /* Of its last step, where those are long: */
    volatile int64_t stepped_ns, step_ns, step_operations;
};

struct progress_page {
    int fd;
    size_t slot_count;
    struct slot *slots;
};

struct progress_page *progress_page_create(int threads, struct error *err)
{
    int fd = os_memory_file(err);
    if (fd < 0)
        return NULL;
    size_t slot_count = (size_t)threads + 1, size = slot_count * sizeof(struct slot);
    void *slots = ftruncate(fd, (off_t)size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                      : MAP_FAILED;
    if (slots == MAP_FAILED) {
        error_set(err, "cannot map memory to share with the JVM: %m");
        close(fd);
        return NULL;
    }
    struct progress_page *page = memory_new(1, sizeof *page);
    *page = (struct progress_page){fd, slot_count, slots};
    return page;
}

void progress_page_destroy(struct progress_page *page)
{
    if (!page)
        return;
    munmap(page->slots, page->slot_count * sizeof(struct slot));
    close(page->fd);
    free(page);
}

int progress_page_fd(const struct progress_page *page)
{
    return page->fd;
}

int64_t progress_page_ready_ns(const struct progress_page *page)
{
    return page->slots[0].operations;
}

void progress_page_set_rest(struct progress_page *page, bool rests)
{
    page->slots[0].tally = rests;
}

/* Whole steps alone would give both sides the same few, and so a ratio of exactly 1. */
static double operations_under_way(const struct slot *slot, int64_t now_ns)
{
    int64_t step_ns = slot->step_ns;
    double share = step_ns ? (double)(now_ns - slot->stepped_ns) / (double)step_ns : 0;
    return fmax(0, fmin(1, share)) * (double)slot->step_operations;
}

void progress_page_read(const struct progress_page *page, struct mark *mark)
{
    for (const struct slot *slot = page->slots + 1; slot < page->slots + page->slot_count; slot++) {
        mark->operations += (double)slot->operations + operations_under_way(slot, mark->wall_ns);
        mark->tally += (double)slot->tally;
        mark->blocked_ns += (double)slot->blocked_ns;
        mark->level += slot->level;
        if (slot->step_ns > mark->last_step_ns)
            mark->last_step_ns = slot->step_ns;
    }
}
