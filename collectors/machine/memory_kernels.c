#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/random.h"
#include "collectors/machine/kernel.h"

#define HUGE_PAGE_BYTES ((size_t)2 << 20)
#define LINE_BYTES 64
#define LONGEST_WARMING (1 << 20)

struct line {
    _Alignas(LINE_BYTES) struct line *next;
};

static char *block;
static size_t block_bytes;
static struct line *cursor;
static volatile uint64_t sink;
static int readers;
static atomic_llong passes_asked, parts_read;

static bool map_block(const struct bench *bench, int advice, struct error *err)
{
    block_bytes = bench->bytes;
    char *mapped = mmap(NULL, block_bytes + 2 * HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return error_set(err, "it cannot map %zu bytes: %m", block_bytes);
    block = mapped + -(uintptr_t)mapped % HUGE_PAGE_BYTES;
    madvise(block, block_bytes + HUGE_PAGE_BYTES, advice);
    return true;
}

/* Huge pages, where the kernel grants them, keep misses of the TLB out of the figure. */
static bool fill_block(const struct bench *bench, struct error *err)
{
    readers = 1 + bench->other_cpus;
    return map_block(bench, MADV_HUGEPAGE, err) && memset(block, 1, block_bytes);
}

static void chase(int64_t count)
{
    struct line *at = cursor;
    while (count-- > 0)
        at = at->next;
    cursor = at;
}

/* Sattolo's shuffle makes one cycle through every line, which no prefetcher can follow. */
static bool link_lines(const struct bench *bench, struct error *err)
{
    if (!map_block(bench, MADV_HUGEPAGE, err))
        return false;
    size_t count = block_bytes / LINE_BYTES;
    struct line *lines = cursor = (struct line *)block;
    struct random random = {1};
    for (size_t i = 0; i < count; i++) {
        struct line *other = i ? &lines[random_below(&random, i)] : lines;
        lines[i].next = i ? other->next : lines;
        other->next = &lines[i];
    }
    chase(count < LONGEST_WARMING ? (int64_t)count : LONGEST_WARMING);
    return true;
}

static void read_part(int number)
{
    size_t count = block_bytes / (size_t)readers / sizeof(uint64_t);
    const uint64_t *words = (const uint64_t *)block + (size_t)number * count;
    uint64_t sums[4] = {0};
    for (size_t i = 0; i + 4 <= count; i += 4)
        for (size_t k = 0; k < 4; k++)
            sums[k] += words[i + k];
    sink = sums[0] + sums[1] + sums[2] + sums[3];
    parts_read++;
}

static void read_all(int64_t count)
{
    while (count-- > 0) {
        long long passes = ++passes_asked;
        read_part(0);
        while (parts_read < passes * readers)
            continue;
    }
}

static void read_when_asked(int number)
{
    for (long long passes = 0;; passes++) {
        while (passes_asked == passes)
            continue;
        read_part(number);
    }
}

static bool fill_two_blocks(const struct bench *bench, struct error *err)
{
    return fill_block(&(struct bench){2 * bench->bytes}, err);
}

static void copy(int64_t count)
{
    while (count-- > 0)
        sink = *(unsigned char *)memcpy(block + block_bytes / 2, block, block_bytes / 2);
}

static bool map_small_pages(const struct bench *bench, struct error *err)
{
    return map_block(bench, MADV_NOHUGEPAGE, err);
}

/* Giving the pages back is part of the figure. */
static void fault(int64_t count)
{
    static size_t offset;
    for (size_t page_bytes = (size_t)getpagesize(); count-- > 0;) {
        *(volatile char *)&block[offset] = 1;
        offset = (offset + page_bytes) % block_bytes;
        if (!offset)
            madvise(block, block_bytes, MADV_DONTNEED);
    }
}

const struct kernel memory_kernels[] = {
    {"chase", link_lines, chase},
    {"read", fill_block, read_all, read_when_asked},
    {"copy", fill_two_blocks, copy},
    {"fault", map_small_pages, fault},
    {0},
};
