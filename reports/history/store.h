/* The history, in SQLite. docs/results.md gives the schema. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "estimate/interval.h"

struct store;

/* Without `creates`, the file must exist. */
struct store *store_open(const char *path, bool creates, struct error *err);
void store_close(struct store *store);

/* Adds the finished comparisons that it lacks, all or none. Gives {"added", "known", "left_out",
 * "new_series": [names]}. */
json_t *store_add(struct store *store, const json_t *result, struct error *err);

struct stored_series {
    long long id;
    json_t *key;
    size_t count;
    struct interval *nights; /* oldest first */
    long long *runs;
    long long accepted_run; /* changes up to it are known; 0 for none */
};

/* All that it holds, as one consistent view. */
struct stored {
    struct stored_series *series;
    size_t count;
};

bool store_read(struct store *store, struct stored *out, struct error *err);
void store_release(struct stored *stored);
/* {"started", "folder", "labels"} */
json_t *store_describe_run(struct store *store, long long run);
bool store_accept(struct store *store, long long series, long long run, struct error *err);
