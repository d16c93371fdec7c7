/* The history's SQLite file and its schemas, which docs/results.md gives. */
#pragma once

#include <jansson.h>
#include <sqlite3.h>

#include "reports/history/store.h"

#define SCHEMA_VERSION 2

struct store {
    sqlite3 *db;
    char *path;
};

/* Says what SQLite last failed with. */
bool database_fail(const struct store *store, struct error *err);
/* Binds the values, which it frees, and gives the first column of any row. */
bool database_execute(const struct store *store, const char *sql, json_t *values, long long *answer,
                      struct error *err);
/* The same for a column of JSON, as a list with an item for each row. */
json_t *database_query(const struct store *store, const char *sql, json_t *values,
                       struct error *err);

/* Begins a transaction in which the file has the current schema. An earlier one is upgraded in it,
 * so that reading alone never changes a file. */
bool database_begin_writing(const struct store *store, struct error *err);
/* Commits if `ok`, and otherwise rolls back. */
bool database_end(const struct store *store, bool ok, struct error *err);
