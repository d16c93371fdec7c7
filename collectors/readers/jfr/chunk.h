/* One chunk of a recording, in memory: a header, then events that each begin with size and type.
 * Type ids, pool keys and the clock mean something only inside their chunk. */
#pragma once

#include "collectors/readers/jfr/metadata.h"
#include "collectors/readers/jfr/pools.h"

#define JFR_MAGIC "FLR" /* with its NUL */
#define JFR_HEADER_BYTES 68

enum {
    JFR_METADATA_EVENT,
    JFR_POOL_EVENT
};

struct jfr_header {
    unsigned major, minor;
    uint64_t size, last_pools_offset, metadata_offset;
    int64_t start_epoch_ns, duration_ns, start_ticks, ticks_per_second;
    uint8_t state; /* 0 once the JVM has finished the chunk; always 0 in format 2.0 */
    bool has_varints;
};

/* One moment on both clocks, from which ticks become dates. */
struct jfr_origin {
    int64_t epoch_ns, ticks;
};

struct jfr_chunk {
    struct jfr_header header;
    struct jfr_origin origin;
    const uint8_t *bytes;
    size_t size;
    uint64_t file_offset;
    struct jfr_metadata metadata;
    struct jfr_pools pools;
    size_t next_event;       /* its offset */
    uint64_t unknown_events; /* of types that the metadata lacks */
    size_t first_unknown;    /* the offset of the first */
    /* The first damage that any decoding met. From then on the chunk gives no events, and the
     * reader reports it. */
    struct jfr_fault fault;
};

struct jfr_event {
    struct jfr_chunk *chunk;
    const struct jfr_type *type;
    const uint8_t *body, *end;
    size_t size_bytes; /* all of it in the file, as `jfr summary` counts; constants are apart */
};

struct jfr_header jfr_header_read(const uint8_t bytes[static JFR_HEADER_BYTES]);
/* Whether the JVM that wrote `previous` went straight on with this chunk. */
bool jfr_header_continues(const struct jfr_header *header, const struct jfr_header *previous);

/* Given `header`, `bytes` and `size`, reads the metadata and finds the pools, or notes a fault. */
void jfr_chunk_open(struct jfr_chunk *chunk);
/* The same for a chunk that was cut off, so that its header cannot be followed: shortens `size` to
 * the whole events at its start. False if no metadata is among them. */
bool jfr_chunk_salvage(struct jfr_chunk *chunk);
void jfr_chunk_release(struct jfr_chunk *chunk);

/* Counts every event, and stops at those whose type is `wanted`. They are not in time order. */
bool jfr_next_event(struct jfr_chunk *chunk, struct jfr_event *event);

/* The body of the event at `offset`, which must be of this type. */
struct jfr_cursor jfr_chunk_body(struct jfr_chunk *chunk, uint64_t offset, uint64_t type_id);
