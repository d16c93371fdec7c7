#include "launch/drivers/load_latencies.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "model/plan.h"

#define LONGEST_MS 1e12 /* more would overflow in nanoseconds */

void load_latencies_ask(struct words *command, const char *folder)
{
    const char *slash = strrchr(command->items[0], '/');
    if (strcmp(slash ? slash + 1 : command->items[0], "ab") != 0 || words_contain(command, "-e"))
        return;
    struct words asked = {0};
    words_add(&asked, command->items[0]);
    words_add(&asked, "-e");
    words_take(&asked, text_format("%s/" PERCENTILES_FILE, folder));
    words_extend(&asked, &(struct words){command->items + 1, command->count - 1});
    words_release(command);
    *command = asked;
}

/* A mean of the runs' percentiles would hide a stall that only some of them met. */
void load_latencies_add_run(struct load_latencies *latencies, const char *folder, double requests)
{
    char *path = text_format("%s/" PERCENTILES_FILE, folder), line[80];
    FILE *file = fopen(path, "re");
    for (double percent, ms, last = 0; file && fgets(line, sizeof line, file);)
        if (sscanf(line, "%lf,%lf", &percent, &ms) == 2 && percent > last && percent <= 100 &&
            ms >= 0 && ms < LONGEST_MS) {
            histogram_add_many(&latencies->histogram, (int64_t)(ms * NS_PER_MS),
                               lround(10 * (percent - last)) * lround(requests));
            latencies->has_tenths |= percent != floor(percent);
            last = percent;
        }
    if (file)
        fclose(file);
    remove(path);
    free(path);
}

void load_latencies_add_readings(const struct load_latencies *latencies, const char *why_not,
                                 struct readings *readings)
{
    for (int i = 0; latencies->histogram.count && i < LATENCY_STATISTICS; i++) {
        const struct latency_statistic *one = &latency_statistics[i];
        bool is_too_fine = !latencies->has_tenths && one->share > 0.99 && one->share < 1;
        if (why_not || is_too_fine)
            readings_set_unavailable(readings, one->reading,
                                     why_not ? why_not : "ab gives only whole percentiles");
        else
            readings_set(readings, one->reading,
                         histogram_seconds_at(&latencies->histogram, one->share));
    }
}
