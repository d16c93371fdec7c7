/* Writes the fuzzer's first inputs into the current folder. */
#include "tests/jfr/sample.h"

static void save(const char *name, struct bytes file)
{
    FILE *out = fopen(name, "wb");
    if (!out || fwrite(file.at, 1, file.size, out) != file.size || fclose(out) != 0) {
        perror(name);
        exit(1);
    }
}

int main(void)
{
    struct writer writer = {0};
    put_sample_chunk(&writer, 2);
    save("one-chunk.jfr", writer.file);
    writer.file.at[64] = 3;
    save("flushed.jfr", writer.file);
    put_sample_chunk(&writer, 9000);
    save("flushed-then-finished.jfr", writer.file);
    /* With no size or offsets in its header, a chunk survives mutations that move its bytes. */
    memset(writer.file.at + 8, 0, 24);
    save("unindexed.jfr", (struct bytes){writer.file.at, writer.start});
    free(writer.file.at);
    return 0;
}
