/* Beyond memory safety, checks that a log reads the same however its bytes are cut. */
#include <stdlib.h>

#include "collectors/readers/gclog/reader.h"
#include "collectors/readers/gclog/summary.h"

static void add_to_digest(void *context, const struct gclog_collection *collection)
{
    uint64_t *digest = context;
    *digest = *digest * 31 + (uint64_t)collection->id + (uint64_t)collection->line.number +
              (uint64_t)collection->heap_after_bytes + (unsigned char)collection->cause[0];
    for (size_t i = 0; i < collection->pause_count; i++) {
        if (collection->pauses[i].duration_ns < 0)
            abort();
        *digest = *digest * 31 + (uint64_t)collection->pauses[i].duration_ns;
    }
}

static uint64_t digest_in_steps(const uint8_t *data, size_t size, size_t step)
{
    uint64_t digest = 0;
    struct gclog_reader *reader =
        gclog_reader_create((struct gclog_listener){add_to_digest, NULL, &digest});
    for (size_t done = 0; done < size; done += step)
        gclog_reader_feed(reader, data + done, size - done < step ? size - done : step);
    gclog_reader_finish(reader);
    digest += (uint64_t)gclog_reader_facts(reader)->lines_not_understood;
    gclog_reader_destroy(reader);
    return digest;
}

static void add_file(struct gclog_summary *summary, const uint8_t *data, size_t size)
{
    struct error err;
    struct input *input = input_from_memory("fuzz", data, size, &err);
    bool found;
    while (input && input_next(input, &found, &err) && found)
        gclog_summary_add(summary, input, &err);
    input_close(input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    if (!nowhere && !(nowhere = fopen("/dev/null", "w")))
        abort();
    if (digest_in_steps(data, size, size) != digest_in_steps(data, size, 1 + size % 61))
        abort();

    /* Whole, or as a rotated set with the later file first. */
    size_t cut = size % 3 ? 0 : size / 2;
    struct gclog_summary *summary = gclog_summary_create(size % 4 ? NULL : nowhere);
    if (size % 8 == 1)
        gclog_summary_keep_timeline(summary);
    add_file(summary, data + cut, size - cut);
    if (cut)
        add_file(summary, data, cut);
    json_t *report = gclog_summary_finish(summary);
    gclog_summary_print(report, nowhere);
    gclog_summary_check(report, &(struct error){0});
    json_decref(report);
    return 0;
}
