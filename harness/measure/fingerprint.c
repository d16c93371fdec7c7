#include "measure/fingerprint.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "measure/hash.h"
#include "plan/flags.h"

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
        words_take(&portable, flags_fill(words->items[i], shipped, ""));
    char *line = words_quote(&portable);
    add_text(hash, line);
    free(line);
    words_release(&portable);
}

static void add_comparison(uint64_t *hash, const struct comparison_plan *plan, const char *shipped)
{
    char *numbers = text_format("%g %g %zu %g %g %g %g %d %d %d", plan->rule.precision,
                                plan->rule.budget, plan->rule.exact_pairs, plan->max_seconds,
                                plan->warmup_seconds, plan->window_seconds, plan->heap_bytes,
                                plan->cores, plan->schedule, plan->strict - plan->allow_undecided);
    const char *texts[] = {numbers,
                           plan->name,
                           plan->workload.name,
                           plan->wanted_jdk,
                           plan->gc,
                           plan->allocator,
                           policy_name(plan->policy),
                           plan->profilers[0].name,
                           plan->profilers[1].name};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        add_text(hash, texts[i]);
    const struct words *lists[] = {&plan->workload.arguments, &plan->jvm_flags,
                                   &plan->counters,           &plan->workload.load,
                                   &plan->workload.ready,     &plan->profilers[0].flags,
                                   &plan->profilers[1].flags};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_words(hash, lists[i], shipped);
    free(numbers);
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
