/* Slot 0 holds the time at which the workload was ready. Then each thread has a slot, with its
 * operations and its tally. workloads/tare/Progress.java writes them. */
#include "measure/progress_page.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/os.h"

/* Two cache lines, which a CPU may fetch together, so that threads do not slow each other. */
#define SLOT_BYTES 128

struct slot {
    _Alignas(SLOT_BYTES) volatile int64_t first;
    volatile int64_t second;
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
    void *slots = ftruncate(fd, (off_t)size) == 0 ? mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0)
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
    return page->slots[0].first;
}

void progress_page_read(const struct progress_page *page, int64_t *operations, int64_t *tally)
{
    *operations = *tally = 0;
    for (size_t i = 1; i < page->slot_count; i++) {
        *operations += page->slots[i].first;
        *tally += page->slots[i].second;
    }
}
