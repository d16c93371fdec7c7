/* The small parsers: of what jcmd, wrk and ab print, a JVM's counters, a time, and secrets. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/secrets.h"
#include "collectors/live/jcmd_answers.h"
#include "collectors/live/perfdata.h"
#include "collectors/readers/profile/span.h"
#include "launch/drivers/load_errors.h"
#include "launch/drivers/load_latencies.h"
#include "tests/fuzz/fuzz.h"

static void read_jcmd(const char *text)
{
    uint64_t from, to;
    require(!jcmd_heap_range(text, &from, &to) || from <= to);
    jcmd_histogram_bytes(text);
    jcmd_code_cache_bytes(text);
    jcmd_committed_bytes(text, "Thread");
}

static void read_load(const char *text)
{
    static struct load_latencies latencies;
    double requests = 1000;
    require(!load_errors_subtract(text, &requests, &(struct error){0}) ||
            (requests > 0 && requests <= 1000));
    latencies = (struct load_latencies){0};
    load_latencies_add_run(&latencies, ".", 1000);
    require(latencies.histogram.count >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    save_as(PERCENTILES_FILE, data, size);
    struct perfdata counters = perfdata_read(PERCENTILES_FILE);
    require(strlen(perfdata_text(&counters, "sun.rt.javaCommand")) <= size);
    perfdata_seconds(&counters, "sun.ci.totalTime");
    perfdata_release(&counters);

    char *text = memcpy(memory_new(size + 1, 1), data, size);
    read_jcmd(text);
    read_load(text);
    profile_span_parse(text, NULL, &(struct profile_span){0}, &(struct error){0});
    free(secrets_mask(text));
    free(text);
    return 0;
}
