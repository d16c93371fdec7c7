#include "run/fingerprint.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "plan/flags.h"
#include "run/hash.h"

/* A password may be changed, and a hash of one could be guessed at. */
static void add_text(uint64_t *hash, const char *text)
{
    char *masked = secrets_mask(text ? text : "");
    hash_add_text(hash, masked);
    free(masked);
}

/* tare's own files lie elsewhere on another machine. */
static void add_words(uint64_t *hash, const struct words *words, const char *shipped)
{
    struct words portable = {0};
    for (size_t i = 0; i < words->count; i++)
        words_take(&portable, placeholders_fill(words->items[i], shipped, ""));
    char *line = words_quote(&portable);
    add_text(hash, line);
    free(line);
    words_release(&portable);
}

static void add_arm(uint64_t *hash, const struct arm *arm, const char *shipped)
{
    char *numbers =
        text_format("%g %d", arm->heap_multiple ? arm->heap_multiple : arm->heap_bytes, arm->cores);
    const char *texts[] = {numbers,        arm->workload.name, arm->wanted_jdk,   arm->gc,
                           arm->allocator, arm->placement,     arm->profiler.name};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        add_text(hash, texts[i]);
    const struct words *lists[] = {&arm->workload.arguments, &arm->flags,
                                   &arm->workload.load,      &arm->workload.ready,
                                   &arm->profiler.flags,     &arm->profiler.environment,
                                   &arm->environment};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_words(hash, lists[i], shipped);
    free(numbers);
}

/* Every field but the arms, which hold paths of this machine, and the scenario's own path. */
static void add_comparison(uint64_t *hash, const struct comparison_plan *plan, const char *shipped)
{
    struct comparison_plan shared = *plan;
    shared.arm_count = 0;
    shared.origin = shared.skip_reason = NULL;
    json_t *fields = codec_write(&comparison_plan_shape, &shared);
    char *text = json_dumps(fields, JSON_COMPACT);
    add_text(hash, text);
    free(text);
    json_decref(fields);
    for (size_t i = 0; i < plan->arm_count; i++)
        add_arm(hash, &plan->arms[i], shipped);
}

char *fingerprint_of(const struct plan *plan, const struct run_tests *tests, const json_t *digests)
{
    uint64_t hash = HASH_START;
    add_text(&hash, TARE_VERSION);
    const char *path;
    json_t *digest;
    json_object_foreach ((json_t *)digests, path, digest)
        add_text(&hash, json_string_value(digest));
    char *shipped = files_shipped("");
    for (size_t i = 0; i < plan->count; i++)
        add_comparison(&hash, &plan->comparisons[i], shipped);
    for (size_t i = 0; i < tests->count; i++) {
        add_text(&hash, tests->items[i].name);
        add_text(&hash, tests->items[i].jdk_version);
    }
    free(shipped);
    return text_format("%016" PRIx64, hash);
}
