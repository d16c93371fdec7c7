/* Compressed files and archives. Beyond memory safety, checks that a sound one gives the same bytes
 * whether or not it is peeked at, and that an error names the file. */
#include <string.h>

#include "base/input.h"
#include "tests/fuzz/fuzz.h"

/* A few bytes may rightly unpack to 64 MB, and the rest of those would teach nothing. */
#define MOST_BYTES ((size_t)2 * INPUT_PEEK_BYTES)

static bool digest_of(const uint8_t *data, size_t size, bool peeks, uint64_t *digest)
{
    static unsigned char buffer[5000];
    struct error err = {0};
    struct input *input = input_from_memory(size % 2 ? "fuzz" : "fuzz.tar", data, size, &err);
    bool ok = input != NULL, found;
    size_t total = 0, got;
    while (ok && total < MOST_BYTES && (ok = input_next(input, &found, &err)) && found) {
        const unsigned char *head;
        ok = !peeks || input_peek(input, &head, &got, &err);
        while (ok && total < MOST_BYTES &&
               (ok = input_read(input, buffer, sizeof buffer, &got, &err)) && got) {
            *digest = *digest * 31 + got + buffer[0] + buffer[got / 2] + buffer[got - 1];
            total += got;
        }
        *digest += strlen(input_name(input));
    }
    require(ok || (err.code == EXIT_BAD_INPUT && strstr(err.message, "fuzz") == err.message));
    input_close(input);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint64_t plain = 0, peeked = 0;
    bool is_sound = digest_of(data, size, false, &plain);
    require(!digest_of(data, size, true, &peeked) || !is_sound || plain == peeked);
    return 0;
}
