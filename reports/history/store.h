/* The history, in SQLite. docs/results.md gives the schema. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "base/words.h"
#include "estimate/interval.h"

struct store;

/* Without `creates`, the file must exist. */
struct store *store_open(const char *path, bool creates, struct error *err);
void store_close(struct store *store);

/* The reading that every comparison has, and its unit. */
#define STORE_OVERHEAD "overhead"
#define STORE_SHARE "share"
/* That of a kernel of tare machine, in the kernel's own unit. */
#define STORE_KERNEL "kernel"

/* Adds the finished comparisons that it lacks, all or none. Gives the counts "added", "known" and
 * "left_out"; the labels of "new_series", and of those "continued" under another description; and
 * whether the run was "relabelled" since it was stored. */
json_t *store_add(struct store *store, const json_t *result, struct error *err);

struct stored_point {
    struct interval value;
    long long run;
    long long turn; /* the run's place among all runs, from 1 */
    size_t method;  /* a place in its series' methods */
};

struct stored_series {
    long long id;
    json_t *identity;
    size_t count;
    struct stored_point *points; /* oldest first */
    struct words methods;
    long long accepted_run; /* changes up to it are known; 0 for none */
};

/* All that it holds, as one consistent view. */
struct stored {
    struct stored_series *series;
    size_t count;
    long long turns;
};

bool store_read(struct store *store, struct stored *out, struct error *err);
void store_release(struct stored *stored);
/* {"started", "folder", "labels"} */
json_t *store_describe_run(struct store *store, long long run);
bool store_accept(struct store *store, long long series, long long run, struct error *err);
