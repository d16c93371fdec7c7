#include "measure/fingerprint.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/memory.h"
#include "plan/flags.h"

/* FNV-1a, without the carriage returns that a checkout may add. */
static void add_byte(uint64_t *hash, int byte)
{
    if (byte != '\r')
        *hash = (*hash ^ (unsigned char)byte) * 0x100000001b3U;
}

static void add_text(uint64_t *hash, const char *text)
{
    for (; text && *text; text++)
        add_byte(hash, *text);
    add_byte(hash, 0);
}

/* tare's own files lie elsewhere on another machine. */
static void add_words(uint64_t *hash, const struct words *words, const char *shipped)
{
    for (size_t i = 0; i < words->count; i++) {
        char *portable = flags_fill(words->items[i], shipped, "");
        add_text(hash, portable);
        free(portable);
    }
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
    const struct words *lists[] = {&plan->workload.arguments, &plan->jvm_flags, &plan->counters,
                                   &plan->profilers[0].flags, &plan->profilers[1].flags};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_words(hash, lists[i], shipped);
    free(numbers);
}

char *fingerprint_of(const struct plan *plan, const struct run_tests *tests,
                     const struct words *scenario_paths)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < scenario_paths->count; i++) {
        FILE *file = fopen(scenario_paths->items[i], "re");
        for (int byte; file && (byte = getc(file)) != EOF;)
            add_byte(&hash, byte);
        if (file)
            fclose(file);
    }
    char *shipped = files_shipped("");
    for (size_t i = 0; i < plan->count; i++)
        add_comparison(&hash, &plan->comparisons[i], shipped);
    for (size_t i = 0; i < tests->count; i++)
        add_text(&hash, tests->items[i].name);
    free(shipped);
    return text_format("%016" PRIx64, hash);
}
