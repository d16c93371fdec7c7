#include "collectors/readers/jfr/reader.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/units.h"

#define BLOCK_BYTES (256 << 10)
#define STATE_HEADER_IN_FLUX 255

struct jfr_reader {
    struct input *input;
    struct words *missing;
    struct jfr_buffer buffer; /* starts at the current chunk, and may hold some of the next */
    uint64_t file_offset;     /* of the buffer */
    size_t taken;             /* from the buffer by the current chunk */
    struct jfr_chunk chunk;
    struct jfr_chunk previous; /* only its header, origin and metadata id */
    bool input_ended;
    struct error input_error; /* why it ended early, if it did */
    struct error failure;     /* to report once the current chunk has been read */
};

bool jfr_recognises(const unsigned char *head, size_t size)
{
    return size >= sizeof JFR_MAGIC && memcmp(head, JFR_MAGIC, sizeof JFR_MAGIC) == 0;
}

struct jfr_reader *jfr_reader_create(struct input *input, struct words *missing)
{
    struct jfr_reader *reader = memory_new(1, sizeof *reader);
    reader->input = input;
    reader->missing = missing;
    return reader;
}

void jfr_reader_destroy(struct jfr_reader *reader)
{
    jfr_chunk_release(&reader->chunk);
    free(reader->buffer.bytes);
    free(reader);
}

static const uint8_t *bytes_of(const struct jfr_reader *reader)
{
    return (const uint8_t *)reader->buffer.bytes;
}

/* The buffer grows with the bytes that arrive, never by a size that the file claims. */
static bool fill(struct jfr_reader *reader, size_t length)
{
    struct jfr_buffer *buffer = &reader->buffer;
    while (buffer->length < length && !reader->input_ended) {
        size_t wanted = length - buffer->length, got = 0;
        wanted = wanted < BLOCK_BYTES ? wanted : BLOCK_BYTES;
        char *room = jfr_buffer_room(buffer, wanted);
        reader->input_ended =
            !input_read(reader->input, room, wanted, &got, &reader->input_error) || !got;
        buffer->length += got;
    }
    return buffer->length >= length;
}

static void note(struct jfr_reader *reader, char *text)
{
    if (reader->missing->count < JFR_MOST_NOTES)
        words_take(reader->missing, text_format("%s: %s", input_name(reader->input), text));
    else if (reader->missing->count == JFR_MOST_NOTES)
        words_add(reader->missing, "there are more gaps than these");
    free(text);
}

/* Takes over `cause`. Damage to a gzip or zip file explains whatever follows from it. */
static void fail_at(struct jfr_reader *reader, uint64_t chunk_offset, char *cause)
{
    if (reader->input_error.message[0])
        reader->failure = reader->input_error;
    else
        error_write(&reader->failure, EXIT_BAD_INPUT, "%s: byte %" PRIu64 ": %s",
                    input_name(reader->input), reader->file_offset + chunk_offset, cause);
    free(cause);
}

static void fail_damaged(struct jfr_reader *reader, uint64_t chunk_offset, const char *cause)
{
    fail_at(reader, chunk_offset,
            text_format("%s; the recording is damaged there, so fetch or record it again", cause));
}

static void fail_version(struct jfr_reader *reader, unsigned major, unsigned minor)
{
    const char *writer = major == 0   ? "the old format of Oracle JDK 7 and 8"
                         : major == 1 ? "the old format of Oracle JDK 9 and 10"
                                      : "which is unknown";
    const char *remedy = major < 2 ? "open it in JDK Mission Control, or record with OpenJDK 8u262 "
                                     "or later"
                                   : "use the jfr tool of the JDK that wrote it";
    fail_at(reader, sizeof JFR_MAGIC,
            text_format("this is JFR format %u.%u, %s, and tare reads 2.0 and 2.1; %s", major,
                        minor, writer, remedy));
}

static bool read_header(struct jfr_reader *reader)
{
    bool whole = fill(reader, JFR_HEADER_BYTES);
    size_t length = whole ? JFR_HEADER_BYTES : reader->buffer.length;
    if (!length) {
        reader->failure = reader->input_error;
        return false;
    }
    uint8_t padded[JFR_HEADER_BYTES] = {0};
    memcpy(padded, bytes_of(reader), length);
    struct jfr_header header = reader->chunk.header = jfr_header_read(padded);
    if (memcmp(padded, JFR_MAGIC, length < sizeof JFR_MAGIC ? length : sizeof JFR_MAGIC) != 0)
        fail_damaged(reader, 0, "a chunk should start here, but its mark FLR is absent");
    else if (length >= 8 && header.major != 2)
        fail_version(reader, header.major, header.minor);
    else if (!whole)
        fail_at(reader, length,
                text_copy("the file is truncated, inside a chunk's header; fetch it again"));
    else if (header.size > JFR_MOST_CHUNK_BYTES)
        fail_at(reader, 8,
                text_format("a chunk claims %" PRIu64 " bytes, and the limit is 2 GiB; if the file "
                            "is not damaged, record with a smaller maxchunksize",
                            header.size));
    else if (header.size && header.size < JFR_HEADER_BYTES)
        fail_damaged(reader, 8, "a chunk claims to be smaller than its header");
    else if (header.metadata_offset && header.ticks_per_second <= 0)
        fail_damaged(reader, 56, "a chunk's clock has no positive rate");
    else if (header.metadata_offset && !header.has_varints)
        fail_damaged(reader, 67, "a chunk's integers are not compressed, as every JVM's are");
    return !reader->failure.message[0];
}

/* An unfinished chunk does not say where it ends, and another file may be joined on after it. */
static size_t find_next_chunk(struct jfr_reader *reader, size_t from)
{
    static const uint8_t mark[] = {'F', 'L', 'R', 0, 0, 2, 0};
    while (from <= JFR_MOST_CHUNK_BYTES && fill(reader, from + JFR_HEADER_BYTES)) {
        size_t length = reader->buffer.length;
        const uint8_t *found = memmem(bytes_of(reader) + from, length - from, mark, sizeof mark);
        if (!found) {
            from = length - sizeof mark;
            fill(reader, length + BLOCK_BYTES);
            continue;
        }
        from = found - bytes_of(reader);
        /* A JVM copies the header into the chunk at each flush, so a mark alone proves nothing. */
        if (fill(reader, from + JFR_HEADER_BYTES) &&
            jfr_header_read(bytes_of(reader) + from).start_epoch_ns !=
                reader->chunk.header.start_epoch_ns)
            return from;
        from++;
    }
    return reader->buffer.length;
}

static struct jfr_chunk *take(struct jfr_reader *reader, size_t taken, size_t size)
{
    reader->taken = taken;
    reader->chunk.bytes = bytes_of(reader);
    reader->chunk.size = size;
    reader->chunk.file_offset = reader->file_offset;
    return &reader->chunk;
}

static bool open_truncated(struct jfr_reader *reader)
{
    size_t length = reader->buffer.length;
    struct jfr_chunk *chunk = take(reader, length, length);
    bool readable = jfr_chunk_salvage(chunk);
    fail_at(reader, length,
            text_format("the file is truncated: the chunk at byte %" PRIu64 " lacks %" PRIu64
                        " of its %" PRIu64 " bytes, %s; fetch it again",
                        reader->file_offset, chunk->header.size - length, chunk->header.size,
                        readable ? "so its later events and some names and stacks are missing"
                                 : "with the metadata that any of its events needs"));
    return readable;
}

/* Format 2.0 fills in the header last, and 2.1 at each flush. */
static bool open_unindexed(struct jfr_reader *reader)
{
    size_t length = find_next_chunk(reader, JFR_HEADER_BYTES);
    struct jfr_chunk *chunk = take(reader, length, length);
    bool readable = chunk->header.ticks_per_second > 0 && jfr_chunk_salvage(chunk);
    note(reader,
         text_format("the chunk at byte %" PRIu64 " was never finished, as when a JVM is "
                     "killed or still runs: its %zu bytes %s",
                     reader->file_offset, length,
                     readable ? "give events, but names and stacks may be missing"
                              : "cannot be read, since their metadata was not yet written"));
    return readable;
}

static bool open_flushed(struct jfr_reader *reader)
{
    size_t size = reader->chunk.header.size;
    struct jfr_chunk *chunk = take(reader, find_next_chunk(reader, size), size);
    jfr_chunk_open(chunk);
    note(reader, text_format("the chunk at byte %" PRIu64 " was never finished, as when a JVM is "
                             "killed or still runs: it is read up to its last flush, %s in; later "
                             "events (%zu bytes on disk) and those due at its end are missing",
                             reader->file_offset,
                             units_seconds((double)chunk->header.duration_ns / NS_PER_SECOND).text,
                             reader->taken - size));
    return true;
}

/* False if the chunk has nothing to give. */
static bool open_chunk(struct jfr_reader *reader)
{
    const struct jfr_header *header = &reader->chunk.header;
    if (!header->size || !header->metadata_offset || header->state == STATE_HEADER_IN_FLUX)
        return open_unindexed(reader);
    if (!fill(reader, header->size))
        return open_truncated(reader);
    if (header->state)
        return open_flushed(reader);
    jfr_chunk_open(take(reader, header->size, header->size));
    return true;
}

/* The JDKs that write format 2.1 keep one origin while the metadata stays the same, and older ones
 * take each chunk's own. Doing likewise gives their times to the nanosecond. */
static void set_origin(struct jfr_chunk *chunk, struct jfr_chunk *previous)
{
    const struct jfr_header *header = &chunk->header;
    chunk->origin = (struct jfr_origin){header->start_epoch_ns, header->start_ticks};
    if (header->minor > 0 && chunk->metadata.id == previous->metadata.id &&
        jfr_header_continues(header, &previous->header))
        chunk->origin = previous->origin;
    *previous = (struct jfr_chunk){*header, chunk->origin, .metadata.id = chunk->metadata.id};
}

static void close_chunk(struct jfr_reader *reader)
{
    struct jfr_chunk *chunk = &reader->chunk;
    if (chunk->fault.cause)
        fail_damaged(reader, chunk->fault.at - chunk->bytes, chunk->fault.cause);
    if (chunk->unknown_events)
        note(reader, text_format("%" PRIu64 " events, the first at byte %" PRIu64 ", have a type "
                                 "that the metadata lacks, and are left out",
                                 chunk->unknown_events, chunk->file_offset + chunk->first_unknown));
    jfr_chunk_release(chunk);
    if (reader->taken) {
        reader->buffer.length -= reader->taken;
        memmove(reader->buffer.bytes, reader->buffer.bytes + reader->taken, reader->buffer.length);
        reader->file_offset += reader->taken;
        reader->taken = 0;
    }
}

bool jfr_reader_next(struct jfr_reader *reader, struct jfr_chunk **chunk, struct error *err)
{
    for (*chunk = NULL; !*chunk;) {
        close_chunk(reader);
        if (reader->failure.message[0] || !read_header(reader))
            break;
        if (open_chunk(reader) && !reader->chunk.fault.cause)
            *chunk = &reader->chunk;
    }
    if (*chunk)
        set_origin(*chunk, &reader->previous);
    if (*chunk || !reader->failure.message[0])
        return true;
    *err = reader->failure;
    return false;
}

bool jfr_read(struct input *input, jfr_visitor *visit, void *context, struct words *missing,
              struct error *err)
{
    struct jfr_reader *reader = jfr_reader_create(input, missing);
    struct jfr_chunk *chunk;
    bool ok;
    do
        ok = jfr_reader_next(reader, &chunk, err) && (!chunk || visit(chunk, context, err));
    while (ok && chunk);
    jfr_reader_destroy(reader);
    return ok;
}
