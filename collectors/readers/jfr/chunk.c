#include "collectors/readers/jfr/chunk.h"

#include <math.h>

#include "base/units.h"
#include "collectors/readers/jfr/skip.h"

/* How far the date and the ticks of one JVM may disagree. */
#define LARGEST_SEAM_NS (10.0 * NS_PER_MS)
#define LARGEST_DRIFT 0.01

struct jfr_header jfr_header_read(const uint8_t bytes[static JFR_HEADER_BYTES])
{
    struct jfr_fault unused = {0};
    struct jfr_cursor cursor = {bytes + sizeof JFR_MAGIC, bytes + JFR_HEADER_BYTES, &unused};
    struct jfr_header header;
    header.major = (unsigned)jfr_read_fixed(&cursor, 2);
    header.minor = (unsigned)jfr_read_fixed(&cursor, 2);
    header.size = jfr_read_fixed(&cursor, 8);
    header.last_pools_offset = jfr_read_fixed(&cursor, 8);
    header.metadata_offset = jfr_read_fixed(&cursor, 8);
    header.start_epoch_ns = (int64_t)jfr_read_fixed(&cursor, 8);
    header.duration_ns = (int64_t)jfr_read_fixed(&cursor, 8);
    header.start_ticks = (int64_t)jfr_read_fixed(&cursor, 8);
    header.ticks_per_second = (int64_t)jfr_read_fixed(&cursor, 8);
    header.state = (uint8_t)jfr_read_fixed(&cursor, 1);
    header.has_varints = jfr_read_fixed(&cursor, 3) & 1;
    return header;
}

bool jfr_header_continues(const struct jfr_header *header, const struct jfr_header *previous)
{
    if (header->ticks_per_second != previous->ticks_per_second)
        return false;
    double by_date_ns = (double)header->start_epoch_ns - (double)previous->start_epoch_ns;
    double by_ticks_ns = ((double)header->start_ticks - (double)previous->start_ticks) *
                         NS_PER_SECOND / (double)header->ticks_per_second;
    return by_ticks_ns > 0 && fabs(by_date_ns - (double)previous->duration_ns) <= LARGEST_SEAM_NS &&
           fabs(by_date_ns - by_ticks_ns) <= LARGEST_SEAM_NS + by_ticks_ns * LARGEST_DRIFT;
}

/* Moves past the event at the cursor, and gives its type id and body. False at a fault. */
static inline bool step(struct jfr_cursor *events, uint64_t *type_id, struct jfr_cursor *body)
{
    *body = *events;
    uint64_t size = jfr_read_varint(body);
    *type_id = jfr_read_varint(body);
    if (size > jfr_left(events)) {
        jfr_fail(events, "an event's size runs past the end of its chunk");
    } else if (events->at + size < body->at) {
        jfr_fail(events, "an event's size is too small to hold its own header");
    } else {
        events->at += size;
        body->end = events->at;
    }
    return jfr_ok(events);
}

static struct jfr_cursor cursor_at(struct jfr_chunk *chunk, size_t offset)
{
    return (struct jfr_cursor){chunk->bytes + offset, chunk->bytes + chunk->size, &chunk->fault};
}

struct jfr_cursor jfr_chunk_body(struct jfr_chunk *chunk, uint64_t offset, uint64_t type_id)
{
    bool inside = offset >= JFR_HEADER_BYTES && offset < chunk->size;
    struct jfr_cursor events = cursor_at(chunk, inside ? offset : 0), body;
    uint64_t found;
    if (inside && step(&events, &found, &body) && found == type_id)
        return body;
    body = cursor_at(chunk, inside ? offset : 0);
    jfr_fail(&body, type_id == JFR_METADATA_EVENT
                        ? "the metadata is not where the chunk's header says"
                        : "a constant pool is not where the chunk says");
    return body;
}

static void read_metadata(struct jfr_chunk *chunk, uint64_t offset)
{
    struct jfr_cursor cursor = jfr_chunk_body(chunk, offset, JFR_METADATA_EVENT);
    jfr_metadata_read(&cursor, &chunk->metadata);
    chunk->next_event = JFR_HEADER_BYTES;
}

void jfr_chunk_open(struct jfr_chunk *chunk)
{
    read_metadata(chunk, chunk->header.metadata_offset);
    /* Each pool event gives the distance back to the one before it. */
    for (uint64_t offset = chunk->header.last_pools_offset; offset && !chunk->fault.cause;) {
        struct jfr_cursor cursor = jfr_chunk_body(chunk, offset, JFR_POOL_EVENT);
        jfr_pools_add_event(&chunk->pools, (uint32_t)offset);
        jfr_skip_varints(&cursor, 2);
        uint64_t back = -jfr_read_varint(&cursor);
        if (back >= offset)
            jfr_fail(&cursor, "the chain of constant pools does not lead backwards");
        offset = back ? offset - back : 0;
    }
}

bool jfr_chunk_salvage(struct jfr_chunk *chunk)
{
    struct jfr_cursor events = cursor_at(chunk, JFR_HEADER_BYTES), body;
    struct jfr_pools *pools = &chunk->pools;
    size_t offset = JFR_HEADER_BYTES, metadata_offset = 0;
    for (uint64_t type_id; step(&events, &type_id, &body); offset = events.at - chunk->bytes) {
        if (type_id == JFR_METADATA_EVENT)
            metadata_offset = offset;
        else if (type_id == JFR_POOL_EVENT)
            jfr_pools_add_event(pools, (uint32_t)offset);
    }
    for (size_t low = 0, high = pools->event_count; low + 1 < high; low++, high--) {
        uint32_t earlier = pools->events[low];
        pools->events[low] = pools->events[high - 1];
        pools->events[high - 1] = earlier;
    }
    chunk->fault = (struct jfr_fault){0};
    chunk->size = offset;
    if (metadata_offset)
        read_metadata(chunk, metadata_offset);
    return metadata_offset != 0;
}

void jfr_chunk_release(struct jfr_chunk *chunk)
{
    jfr_metadata_release(&chunk->metadata);
    jfr_pools_release(&chunk->pools);
    *chunk = (struct jfr_chunk){0};
}

/* False for one of more than four bytes. It checks no bound. */
static inline bool read_short_varint(const uint8_t **at, uint64_t *value)
{
    *value = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        uint64_t byte = *(*at)++;
        *value |= (byte & 0x7f) << 7 * i;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static inline bool passes_sieve(struct jfr_chunk *chunk, const struct jfr_type *type,
                                const uint8_t *body, const uint8_t *end)
{
    /* Skipping is quicker far from the cursor's end. Whoever reads a damaged event reports it. */
    struct jfr_fault fault = {0};
    struct jfr_cursor cursor = {body, chunk->bytes + chunk->size, &fault};
    jfr_skip_varints(&cursor, (size_t)(type->sieve - type->fields));
    return jfr_read_varint(&cursor) >= type->least || cursor.at > end || fault.cause;
}

/* Most of the time for a recording goes into this loop, so it leaves only odd events to `step`. */
bool jfr_next_event(struct jfr_chunk *chunk, struct jfr_event *event)
{
    const uint8_t *at = chunk->bytes + chunk->next_event, *end = chunk->bytes + chunk->size;
    for (at = chunk->fault.cause ? end : at; at < end;) {
        const uint8_t *start = at, *body = at;
        uint64_t size, type_id;
        if (end - at >= 8 && read_short_varint(&body, &size) &&
            read_short_varint(&body, &type_id) && size <= (size_t)(end - at) && at + size >= body) {
            at += size;
        } else {
            struct jfr_cursor events = {at, end, &chunk->fault}, rest;
            if (!step(&events, &type_id, &rest))
                break;
            body = rest.at;
            at = events.at;
        }
        struct jfr_type *type = jfr_type_by_id(&chunk->metadata, type_id);
        if (type && type->is_event) {
            type->count++;
            if (!type->wanted || (type->least && !passes_sieve(chunk, type, body, at)))
                continue;
            *event = (struct jfr_event){chunk, type, body, at, at - start};
            chunk->next_event = at - chunk->bytes;
            return true;
        }
        if (type_id > JFR_POOL_EVENT && !chunk->unknown_events++)
            chunk->first_unknown = start - chunk->bytes;
    }
    chunk->next_event = chunk->size;
    return false;
}
