/* A line is stored as its text, its sender and then a trailer, and a block as its lines and then
 * its size, so that both can be read from the end. */
#include "collectors/readers/gclog/spool.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "collectors/readers/gclog/reader.h"

#define BLOCK_BYTES ((size_t)2 * GCLOG_LINE_BYTES)

struct trailer {
    int64_t number;
    uint32_t length, sender_length;
};

struct spool {
    char *block;
    size_t size;
    int file;
    off_t file_size;
    struct error failure;
};

struct spool *spool_create(void)
{
    struct spool *spool = memory_new(1, sizeof *spool);
    spool->block = memory_resize(NULL, BLOCK_BYTES + sizeof spool->size, 1);
    spool->file = -1;
    return spool;
}

static void put(struct spool *spool, const void *bytes, size_t size)
{
    memcpy(spool->block + spool->size, bytes, size);
    spool->size += size;
}

static bool write_block(struct spool *spool)
{
    if (spool->file < 0)
        spool->file = files_create_unnamed(files_temporary_folder(), &spool->failure);
    if (spool->file < 0)
        return false;
    put(spool, &(size_t){spool->size}, sizeof spool->size);
    if (write(spool->file, spool->block, spool->size) != (ssize_t)spool->size) {
        spool->size -= sizeof spool->size;
        return error_set(&spool->failure, "there is no room in %s; set TMPDIR to a larger disk",
                         files_temporary_folder());
    }
    spool->file_size += (off_t)spool->size;
    spool->size = 0;
    return true;
}

void spool_add(void *context, const struct log_line *line)
{
    struct spool *spool = context;
    const char *sender = line->sender ? line->sender : "";
    struct trailer trailer = {line->number, (uint32_t)line->length, (uint32_t)strlen(sender)};
    size_t size = line->length + trailer.sender_length + 2 + sizeof trailer;
    if (spool->failure.code || (spool->size + size > BLOCK_BYTES && !write_block(spool)))
        return;
    put(spool, line->text, line->length + 1);
    put(spool, sender, trailer.sender_length + 1);
    put(spool, &trailer, sizeof trailer);
}

static void rewind_block(const struct spool *spool, struct line_sink sink)
{
    for (const char *end = spool->block + spool->size; end > spool->block;) {
        struct trailer trailer;
        memcpy(&trailer, end - sizeof trailer, sizeof trailer);
        const char *sender = end - sizeof trailer - trailer.sender_length - 1;
        end = sender - trailer.length - 1;
        sink.take(sink.context, &(struct log_line){end, trailer.length, trailer.number,
                                                   trailer.sender_length ? sender : NULL});
    }
}

static bool read_back(struct spool *spool, void *bytes, size_t size)
{
    spool->file_size -= (off_t)size;
    return pread(spool->file, bytes, size, spool->file_size) == (ssize_t)size ||
           error_set(&spool->failure, "cannot read a temporary file: %m");
}

bool spool_rewind(struct spool *spool, struct line_sink sink, struct error *err)
{
    do
        rewind_block(spool, sink);
    while (spool->file_size && read_back(spool, &spool->size, sizeof spool->size) &&
           read_back(spool, spool->block, spool->size));
    bool whole = !spool->failure.code;
    if (!whole) {
        *err = spool->failure;
        error_prefix(err, "cannot reverse a log that is newest first");
    }
    if (spool->file >= 0)
        close(spool->file);
    free(spool->block);
    free(spool);
    return whole;
}
