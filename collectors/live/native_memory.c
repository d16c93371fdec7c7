/* jemalloc's totals inside the window, from what agent/native_memory.c wrote. */
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/collector.h"

#define TOTALS 3
#define TOO_SHORT "the window held too few of jemalloc's four readings a second"

static const char *const readings[TOTALS] = {"native_allocated_bytes", "native_resident_bytes",
                                             "native_retained_bytes"};

/* For the least-squares slope of the bytes allocated. */
struct sums {
    double count, seconds, bytes, squares, products;
};

static void finish(void *state, const struct subject *subject, struct launch_record *record)
{
    char *path = text_format("%s/native-memory.txt", subject->folder);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return;
    struct sums sums = {0};
    long long epoch_ns;
    for (double totals[TOTALS]; fscanf(file, "%lld %lf %lf %lf", &epoch_ns, &totals[0], &totals[1],
                                       &totals[2]) == 1 + TOTALS &&
                                epoch_ns < subject->to_epoch_ns;) {
        for (int i = 0; i < TOTALS; i++)
            readings_set(&record->readings, readings[i], totals[i]);
        double seconds = (double)(epoch_ns - subject->from_epoch_ns) / NS_PER_SECOND;
        if (seconds >= 0)
            sums = (struct sums){sums.count + 1, sums.seconds + seconds, sums.bytes + totals[0],
                                 sums.squares + seconds * seconds,
                                 sums.products + seconds * totals[0]};
    }
    fclose(file);
    if (sums.count < 2)
        readings_set_unavailable(&record->readings, "native_growth_bytes_per_second", TOO_SHORT);
    else
        readings_set(&record->readings, "native_growth_bytes_per_second",
                     (sums.count * sums.products - sums.seconds * sums.bytes) /
                         (sums.count * sums.squares - sums.seconds * sums.seconds));
}

const struct collector native_memory_collector = {.finish = finish};
