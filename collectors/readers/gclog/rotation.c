#include "collectors/readers/gclog/rotation.h"

#include <stdlib.h>

#include "base/memory.h"
#include "collectors/readers/gclog/parser.h"

struct rotation_part {
    struct gclog_collection collection;
    size_t file_index;
};

bool rotation_hold(struct rotation *rotation, const struct gclog_collection *collection,
                   size_t file_index)
{
    if ((!collection->at_file_start && !collection->at_file_end) ||
        rotation->part_count == ROTATION_PART_LIMIT)
        return false;
    rotation->parts = memory_grow(rotation->parts, rotation->part_count, sizeof *rotation->parts);
    rotation->parts[rotation->part_count++] = (struct rotation_part){*collection, file_index};
    return true;
}

void rotation_add_leftover(struct rotation *rotation, const struct gclog_leftover *leftover)
{
    if (!leftover->present || rotation->leftover_count == ROTATION_PART_LIMIT)
        return;
    rotation->leftovers =
        memory_grow(rotation->leftovers, rotation->leftover_count, sizeof *leftover);
    rotation->leftovers[rotation->leftover_count++] = *leftover;
}

static int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* The date decides, since a set may hold several runs of a JVM. */
static int compare_times(struct gc_time a, struct gc_time b)
{
    int order = compare_numbers(a.epoch_ns, b.epoch_ns);
    return order ? order : compare_numbers(a.uptime_ns, b.uptime_ns);
}

static int in_log_order(const void *left, const void *right)
{
    const struct rotation_part *first = left, *second = right;
    const struct gclog_collection *a = &first->collection, *b = &second->collection;
    int order = compare_numbers(a->id, b->id);
    if (!order)
        order = compare_times(a->end, b->end);
    if (!order)
        order = (a->at_file_start - a->at_file_end) - (b->at_file_start - b->at_file_end);
    if (!order)
        order = b->began - a->began;
    return order ? order : compare_numbers((int64_t)first->file_index, (int64_t)second->file_index);
}

/* A request or a failure displaces the heuristics' cause, as it does within one file. */
static void take_cause(struct gclog_collection *collection, const char *cause,
                       const struct gclog_quote *line)
{
    if (!cause[0] || (collection->cause[0] && strcmp(cause, SHENANDOAH_OWN_CAUSE) == 0))
        return;
    memcpy(collection->cause, cause, sizeof collection->cause);
    collection->line = *line;
}

static void apply_leftover(struct rotation *rotation, const struct gclog_leftover *leftover)
{
    for (size_t i = 0; i < rotation->part_count; i++) {
        struct gclog_collection *next = &rotation->parts[i].collection;
        if (!next->at_file_start || next->id != leftover->id ||
            compare_times(leftover->time, next->end) > 0)
            continue;
        if (leftover->cause[0]) {
            take_cause(next, leftover->cause, &leftover->line);
            next->began = true;
        } else if (next->kind == GC_YOUNG && next->pause_count == 1 &&
                   next->pauses[0].duration_ns >= leftover->enclosed_ns) {
            next->pauses[0].duration_ns -= leftover->enclosed_ns;
        }
        return;
    }
}

static void settle_cause(const struct rotation_part *before, struct rotation_part *part)
{
    struct gclog_collection *collection = &part->collection;
    int64_t id_before = before->collection.id;
    bool follows = id_before != GC_UNKNOWN && id_before < collection->id &&
                   collection->id - id_before <= 1 + GCLOG_HARMLESS_SKIP;
    if (collection->awaits_trigger && follows &&
        (before->file_index != part->file_index || before->collection.piece != collection->piece) &&
        !collection->cause[0]) {
        memcpy(collection->cause, SHENANDOAH_OWN_CAUSE, sizeof SHENANDOAH_OWN_CAUSE);
        collection->began = true;
    }
}

static bool belong_together(const struct rotation_part *first, const struct rotation_part *second)
{
    const struct gclog_collection *a = &first->collection, *b = &second->collection;
    return a->at_file_end && b->at_file_start && a->id == b->id && a->kind == b->kind &&
           (first->file_index != second->file_index || a->piece != b->piece) &&
           a->pause_count + b->pause_count <= GCLOG_PAUSE_LIMIT;
}

/* Puts the earlier part's facts before the later one's own. */
static void join(const struct gclog_collection *earlier, struct gclog_collection *later)
{
    take_cause(later, earlier->cause, &earlier->line);
    if (!later->cause[0])
        later->line = earlier->line;
    if (later->kind >= GC_CONCURRENT)
        later->start = earlier->start;
    if (earlier->heap_before_bytes != GC_UNKNOWN)
        later->heap_before_bytes = earlier->heap_before_bytes;
    if (later->heap_after_bytes == GC_UNKNOWN) {
        later->heap_after_bytes = earlier->heap_after_bytes;
        later->heap_capacity_bytes = earlier->heap_capacity_bytes;
    }
    later->failures |= earlier->failures;
    later->frees_concurrently |= earlier->frees_concurrently;
    later->began |= earlier->began;
    later->ended |= earlier->ended;
    memmove(later->pauses + earlier->pause_count, later->pauses,
            later->pause_count * sizeof *later->pauses);
    memcpy(later->pauses, earlier->pauses, earlier->pause_count * sizeof *later->pauses);
    later->pause_count += earlier->pause_count;
}

void rotation_release(struct rotation *rotation, struct gclog_listener listener)
{
    struct rotation_part *parts = rotation->parts;
    if (rotation->part_count)
        qsort(parts, rotation->part_count, sizeof *parts, in_log_order);
    for (size_t i = 0; i < rotation->leftover_count; i++)
        apply_leftover(rotation, &rotation->leftovers[i]);
    for (size_t i = 1; i < rotation->part_count; i++)
        settle_cause(&parts[i - 1], &parts[i]);
    for (size_t i = 0; i < rotation->part_count; i++) {
        if (i + 1 < rotation->part_count && belong_together(&parts[i], &parts[i + 1]))
            join(&parts[i].collection, &parts[i + 1].collection);
        else
            listener.collection(listener.context, &parts[i].collection);
    }
    free(parts);
    free(rotation->leftovers);
    *rotation = (struct rotation){0};
}
