#include "collectors/readers/gclog/ids.h"

#include <string.h>

#include "collectors/readers/gclog/reader.h"

static void add_gaps(struct id_gaps *gaps, struct id_gaps more)
{
    if (!gaps->ids)
        gaps->first_line_after = more.first_line_after;
    if (__builtin_add_overflow(gaps->ids, more.ids, &gaps->ids))
        gaps->ids = INT64_MAX;
}

static int64_t gap_before(const struct ids *ids, size_t index)
{
    return ids->ranges[index].lowest - ids->ranges[index - 1].highest - 1;
}

static void close_gap_before(struct ids *ids, size_t index)
{
    if (gap_before(ids, index) > GCLOG_HARMLESS_SKIP)
        add_gaps(&ids->lost, (struct id_gaps){gap_before(ids, index), ids->ranges[index].line});
    ids->ranges[index - 1].highest = ids->ranges[index].highest;
    ids->count--;
    memmove(&ids->ranges[index], &ids->ranges[index + 1],
            (ids->count - index) * sizeof *ids->ranges);
}

bool ids_add(struct ids *ids, int64_t id, int64_t line)
{
    size_t index = ids->count;
    while (index && ids->ranges[index - 1].lowest > id)
        index--;
    if (index && id <= ids->ranges[index - 1].highest)
        return false;
    if (index && id == ids->ranges[index - 1].highest + 1) {
        ids->ranges[--index].highest = id;
    } else {
        memmove(&ids->ranges[index + 1], &ids->ranges[index],
                (ids->count++ - index) * sizeof *ids->ranges);
        ids->ranges[index].lowest = ids->ranges[index].highest = id;
        ids->ranges[index].line = line;
    }
    if (index + 1 < ids->count && !gap_before(ids, index + 1))
        close_gap_before(ids, index + 1);
    if (ids->count > IDS_RANGE_LIMIT) {
        /* The latest gaps may yet be filled, by a long cycle or a late line. */
        size_t narrowest = 1;
        for (size_t i = 2; i < IDS_RANGE_LIMIT / 2; i++) {
            if (gap_before(ids, i) < gap_before(ids, narrowest))
                narrowest = i;
        }
        close_gap_before(ids, narrowest);
    }
    return true;
}

void ids_drain(struct ids *ids, struct id_gaps *gaps)
{
    while (ids->count > 1)
        close_gap_before(ids, 1);
    add_gaps(gaps, ids->lost);
    ids->count = 0;
    ids->lost = (struct id_gaps){0};
}
