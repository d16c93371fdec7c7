#include "reports/history/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/result.h"
#include "base/secrets.h"
#include "reports/history/database.h"

/* The rows of one result, whose ids differ only after a "+", take one turn. */
#define SELECT_POINTS(reading, unit, method)                                                       \
    "WITH turns AS (SELECT id, started, dense_rank() OVER (ORDER BY started, "                     \
    "substr(uid, 1, instr(substr(uid, 2) || '+', '+'))) AS turn FROM runs) "                       \
    "SELECT series.id, key, accepted_run, run, estimate, low, high, turn, "                        \
    "(SELECT max(turn) FROM turns), " reading ", " unit ", " method " FROM series JOIN points ON " \
    "series = series.id JOIN turns ON turns.id = run ORDER BY series.id, started, run"

enum column {
    ID,
    KEY,
    ACCEPTED_RUN,
    RUN,
    ESTIMATE,
    LOW,
    HIGH,
    TURN,
    TURNS,
    READING,
    UNIT,
    METHOD
};

static const char *text_of(sqlite3_stmt *row, enum column column)
{
    const char *text = (const char *)sqlite3_column_text(row, (int)column);
    return text ? text : "";
}

static size_t place_of_method(struct words *methods, const char *method)
{
    size_t place = 0;
    while (place < methods->count && strcmp(methods->items[place], method) != 0)
        place++;
    if (place == methods->count)
        words_add(methods, method);
    return place;
}

static void take_point(struct stored *out, sqlite3_stmt *row)
{
    long long id = sqlite3_column_int64(row, ID);
    if (!out->count || out->series[out->count - 1].id != id) {
        json_t *identity = json_loads(text_of(row, KEY), 0, NULL);
        secrets_mask_document(identity);
        json_object_update_new(identity, json_pack("{ss ss}", "reading", text_of(row, READING),
                                                   "unit", text_of(row, UNIT)));
        out->series = memory_grow(out->series, out->count, sizeof *out->series);
        out->series[out->count++] =
            (struct stored_series){.id = id,
                                   .identity = identity,
                                   .accepted_run = sqlite3_column_int64(row, ACCEPTED_RUN)};
        out->turns = sqlite3_column_int64(row, TURNS);
    }
    struct stored_series *series = &out->series[out->count - 1];
    series->points = memory_grow(series->points, series->count, sizeof *series->points);
    series->points[series->count++] = (struct stored_point){
        .value = {sqlite3_column_double(row, ESTIMATE), sqlite3_column_double(row, LOW),
                  sqlite3_column_double(row, HIGH)},
        .run = sqlite3_column_int64(row, RUN),
        .turn = sqlite3_column_int64(row, TURN),
        .method = place_of_method(&series->methods, text_of(row, METHOD))};
}

static bool read_points(const struct store *store, struct stored *out, struct error *err)
{
    long long version;
    if (!database_execute(store, "PRAGMA user_version", NULL, &version, err))
        return false;
    sqlite3_stmt *rows = NULL;
    int code = sqlite3_prepare_v2(store->db,
                                  version == SCHEMA_VERSION
                                      ? SELECT_POINTS("reading", "unit", "method")
                                      : SELECT_POINTS("'" STORE_OVERHEAD "'", "'" STORE_SHARE "'",
                                                      "'" RESULT_FIRST_METHOD "'"),
                                  -1, &rows, NULL);
    while ((code == SQLITE_OK || code == SQLITE_ROW) && (code = sqlite3_step(rows)) == SQLITE_ROW)
        take_point(out, rows);
    bool ok = code == SQLITE_DONE || database_fail(store, err);
    sqlite3_finalize(rows);
    return ok;
}

bool store_read(struct store *store, struct stored *out, struct error *err)
{
    *out = (struct stored){0};
    return database_execute(store, "BEGIN", NULL, NULL, err) &&
           database_end(store, read_points(store, out, err), err);
}

void store_release(struct stored *stored)
{
    for (size_t i = 0; i < stored->count; i++) {
        json_decref(stored->series[i].identity);
        free(stored->series[i].points);
        words_release(&stored->series[i].methods);
    }
    free(stored->series);
}

json_t *store_describe_run(struct store *store, long long run)
{
    sqlite3_stmt *row = NULL;
    json_t *described = NULL;
    if (sqlite3_prepare_v2(store->db,
                           "SELECT json_object('started', started, 'folder', folder, 'labels', "
                           "json(labels)) FROM runs WHERE id = ?",
                           -1, &row, NULL) == SQLITE_OK &&
        sqlite3_bind_int64(row, 1, run) == SQLITE_OK && sqlite3_step(row) == SQLITE_ROW)
        described = json_loads((const char *)sqlite3_column_text(row, 0), 0, NULL);
    sqlite3_finalize(row);
    return described ? described : json_object();
}

bool store_accept(struct store *store, long long series, long long run, struct error *err)
{
    return database_execute(store, "UPDATE series SET accepted_run = ? WHERE id = ?",
                            json_pack("[I I]", (json_int_t)run, (json_int_t)series), NULL, err);
}
