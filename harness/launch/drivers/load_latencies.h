/* The latencies that wrk and ab measure, merged over their runs. Zero is empty. */
#pragma once

#include "base/words.h"
#include "load/histogram.h"
#include "model/readings.h"

/* In the launch's folder: lines of a percentage and its milliseconds, as from ab -e. */
#define PERCENTILES_FILE "percentiles.csv"

struct load_latencies {
    struct histogram histogram;
    bool has_tenths; /* of a percent */
};

/* If the load is ab, has it write that file. wrk's script does so too. */
void load_latencies_ask(struct words *command, const char *folder);
/* Removes the file that the last run left, if any. */
void load_latencies_add_run(struct load_latencies *latencies, const char *folder, double requests);
/* Sets none if no run left a file. `why_not` makes them all unavailable, and may be NULL. */
void load_latencies_add_readings(const struct load_latencies *latencies, const char *why_not,
                                 struct readings *readings);
