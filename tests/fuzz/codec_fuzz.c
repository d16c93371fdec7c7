/* A stored round. Beyond memory safety, checks that what was read can be written and read again. */
#include <jansson.h>

#include "model/codec.h"
#include "model/round.h"
#include "tests/fuzz/fuzz.h"

/* NULL if it is refused. */
static json_t *rewrite(json_t *document)
{
    struct round round = {0};
    bool ok = document && codec_read(&round_shape, document, &round, &(struct error){0});
    json_t *written = ok ? codec_write(&round_shape, &round) : NULL;
    codec_release(&round_shape, &round);
    return written;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *document = json_loadb((const char *)data, size, 0, NULL);
    json_t *once = rewrite(document), *twice = rewrite(once);
    require(!once || json_equal(once, twice));
    json_decref(document);
    json_decref(once);
    json_decref(twice);
    return 0;
}
