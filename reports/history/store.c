#include "reports/history/store.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/wording.h"

#define SCHEMA_VERSION 1
#define APPLICATION_ID 0x74617265 /* "tare" */
#define LONGEST_WAIT_MS 60000

static const char schema[] =
    "CREATE TABLE runs(id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, started TEXT NOT NULL,"
    " folder TEXT, labels TEXT NOT NULL);"
    "CREATE TABLE series(id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
    " accepted_run INTEGER REFERENCES runs);"
    "CREATE TABLE points(series INTEGER NOT NULL REFERENCES series,"
    " run INTEGER NOT NULL REFERENCES runs, estimate REAL NOT NULL, low REAL NOT NULL,"
    " high REAL NOT NULL, pairs INTEGER, PRIMARY KEY(series, run)) WITHOUT ROWID;"
    "PRAGMA application_id = 1952543333; PRAGMA user_version = 1";

struct store {
    sqlite3 *db;
    char *path;
};

static bool fail(const struct store *store, struct error *err)
{
    int code = sqlite3_errcode(store->db);
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_CANTOPEN)
        return error_input(
            err, "cannot use %s as a history: %s; check the path, or add the runs to a new one",
            store->path, sqlite3_errmsg(store->db));
    return error_set(err, "cannot use the history %s: %s", store->path, sqlite3_errmsg(store->db));
}

/* Binds the values, which it frees, and gives the first column of any row. */
static bool execute(const struct store *store, const char *sql, json_t *values, long long *answer,
                    struct error *err)
{
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL);
    for (int i = 0; code == SQLITE_OK && i < (int)json_array_size(values); i++) {
        const json_t *value = json_array_get(values, (size_t)i);
        code = json_is_string(value) ? sqlite3_bind_text(statement, i + 1, json_string_value(value),
                                                         -1, SQLITE_TRANSIENT)
               : json_is_integer(value)
                   ? sqlite3_bind_int64(statement, i + 1, json_integer_value(value))
               : json_is_real(value) ? sqlite3_bind_double(statement, i + 1, json_real_value(value))
                                     : SQLITE_OK;
    }
    code = code == SQLITE_OK ? sqlite3_step(statement) : code;
    if (answer)
        *answer = code == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    bool ok = code == SQLITE_ROW || code == SQLITE_DONE || fail(store, err);
    sqlite3_finalize(statement);
    json_decref(values);
    return ok;
}

static bool end_transaction(const struct store *store, bool ok, struct error *err)
{
    if (ok && execute(store, "COMMIT", NULL, NULL, err))
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static bool check_schema(const struct store *store, bool creates, struct error *err)
{
    long long tables, application, version;
    if (!execute(store, "SELECT count(*) FROM sqlite_master", NULL, &tables, err) ||
        !execute(store, "PRAGMA application_id", NULL, &application, err) ||
        !execute(store, "PRAGMA user_version", NULL, &version, err))
        return false;
    if (!tables && creates)
        return sqlite3_exec(store->db, schema, NULL, NULL, NULL) == SQLITE_OK || fail(store, err);
    if (application != APPLICATION_ID)
        return error_input(err, "%s %s; tare history --add starts one", store->path,
                           tables ? "is a database, but no history of tare's"
                                  : "holds no history yet");
    return version <= SCHEMA_VERSION ||
           error_input(err, "%s has schema %lld, and this tare reads %d; use a newer tare",
                       store->path, version, SCHEMA_VERSION);
}

struct store *store_open(const char *path, bool creates, struct error *err)
{
    struct store *store = memory_new(1, sizeof *store);
    store->path = text_copy(path);
    /* SQLite gives "", ":memory:" and "file:" meanings of their own. */
    char *plain = text_format("%s%s", *path == '/' ? "" : "./", path);
    bool ok = sqlite3_open_v2(plain, &store->db,
                              SQLITE_OPEN_READWRITE | (creates ? SQLITE_OPEN_CREATE : 0),
                              NULL) == SQLITE_OK ||
              fail(store, err);
    free(plain);
    sqlite3_busy_timeout(store->db, LONGEST_WAIT_MS);
    if (ok && execute(store, creates ? "BEGIN IMMEDIATE" : "BEGIN", NULL, NULL, err) &&
        end_transaction(store, check_schema(store, creates, err), err))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    sqlite3_close(store->db);
    free(store->path);
    free(store);
}

static void count_one(json_t *summary, const char *key)
{
    json_integer_set(json_object_get(summary, key),
                     json_integer_value(json_object_get(summary, key)) + 1);
}

static bool is_storable(const json_t *comparison)
{
    struct interval overhead = interval_from_json(json_object_get(comparison, "overhead"));
    return result_is_finished(comparison) && overhead.low > -1 && overhead.estimate > -1 &&
           overhead.high > -1;
}

static bool add_point(const struct store *store, long long run, const json_t *result,
                      const json_t *comparison, json_t *summary, struct error *err)
{
    const json_t *overhead = json_object_get(comparison, "overhead");
    if (!is_storable(comparison)) {
        count_one(summary, "left_out");
        return true;
    }
    char *key = result_series_key(result, comparison, 0);
    long long series;
    bool ok = execute(store, "INSERT OR IGNORE INTO series(key) VALUES(?)", json_pack("[s]", key),
                      NULL, err);
    if (ok && sqlite3_changes(store->db))
        json_array_append_new(json_object_get(summary, "new_series"),
                              document_take_text(wording_full_label(comparison)));
    ok = ok &&
         execute(store, "SELECT id FROM series WHERE key = ?", json_pack("[s]", key), &series,
                 err) &&
         execute(store, "INSERT OR IGNORE INTO points VALUES(?, ?, ?, ?, ?, ?)",
                 json_pack("[I I O? O O O?]", (json_int_t)series, (json_int_t)run,
                           json_object_get(overhead, "estimate"), json_object_get(overhead, "low"),
                           json_object_get(overhead, "high"), json_object_get(comparison, "pairs")),
                 NULL, err);
    count_one(summary, sqlite3_changes(store->db) ? "added" : "known");
    free(key);
    return ok;
}

static bool contradicts(const struct store *store, const json_t *result, long long *differing,
                        struct error *err)
{
    const json_t *comparisons = json_object_get(result, "comparisons");
    json_t *seen = json_object();
    bool ok = true;
    *differing = 0;
    for (size_t i = 0; ok && !*differing && i < json_array_size(comparisons); i++) {
        const json_t *comparison = json_array_get(comparisons, i);
        if (!is_storable(comparison))
            continue;
        char *key = result_series_key(result, comparison, 0);
        ok = json_object_get(seen, key) ||
             execute(store,
                     "SELECT abs(estimate - ?) > 1e-9 FROM points JOIN series ON series = "
                     "series.id JOIN runs ON run = runs.id WHERE key = ? AND uid = ?",
                     json_pack("[O? s O?]",
                               json_object_get(json_object_get(comparison, "overhead"), "estimate"),
                               key, json_object_get(result, "id")),
                     differing, err);
        json_object_set_new(seen, key, json_true());
        free(key);
    }
    json_decref(seen);
    return ok;
}

/* A resumed run keeps its id and adds figures. One that changes them, as when a shard was measured
 * again, is another run, and is known by them. */
static char *identify(const struct store *store, const json_t *result, struct error *err)
{
    const char *id = document_get_text(result, "id");
    long long differing;
    if (!contradicts(store, result, &differing, err))
        return NULL;
    if (id && !differing)
        return text_copy(id);
    char *figures = json_dumps(result, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    char *uid =
        text_format("%s+%08lx", id ? id : "", crc32_z(0, (const Bytef *)figures, strlen(figures)));
    free(figures);
    return uid;
}

static bool add_run(const struct store *store, const json_t *result, json_t *summary,
                    struct error *err)
{
    const char *started = document_get_text(result, "started");
    char *uid = identify(store, result, err);
    if (!uid)
        return false;
    const json_t *given = json_object_get(result, "labels");
    char *labels = json_is_object(given) ? json_dumps(given, JSON_COMPACT) : text_copy("{}");
    long long run;
    bool ok =
        execute(store,
                "INSERT INTO runs(uid, started, folder, labels) VALUES(?, coalesce(?, "
                "strftime('%Y-%m-%dT%H:%M:%SZ')), ?, ?) ON CONFLICT(uid) "
                "DO UPDATE SET labels = json_patch(labels, excluded.labels)",
                json_pack("[s s? s? s]", uid, started, document_get_text(result, "folder"), labels),
                NULL, err) &&
        execute(store, "SELECT id FROM runs WHERE uid = ?", json_pack("[s]", uid), &run, err);
    free(labels);
    free(uid);
    const json_t *comparisons = json_object_get(result, "comparisons");
    for (size_t i = 0; ok && i < json_array_size(comparisons); i++)
        ok = add_point(store, run, result, json_array_get(comparisons, i), summary, err);
    return ok;
}

json_t *store_add(struct store *store, const json_t *result, struct error *err)
{
    json_t *summary =
        json_pack("{si si si s[]}", "added", 0, "known", 0, "left_out", 0, "new_series");
    if (execute(store, "BEGIN IMMEDIATE", NULL, NULL, err) &&
        end_transaction(store, add_run(store, result, summary, err), err))
        return summary;
    json_decref(summary);
    return NULL;
}

static void take_point(struct stored *out, sqlite3_stmt *row)
{
    long long id = sqlite3_column_int64(row, 0);
    if (!out->count || out->series[out->count - 1].id != id) {
        out->series = memory_grow(out->series, out->count, sizeof *out->series);
        out->series[out->count++] = (struct stored_series){
            .id = id,
            .key = json_loads((const char *)sqlite3_column_text(row, 1), 0, NULL),
            .accepted_run = sqlite3_column_int64(row, 2)};
    }
    struct stored_series *series = &out->series[out->count - 1];
    series->nights = memory_grow(series->nights, series->count, sizeof *series->nights);
    series->runs = memory_grow(series->runs, series->count, sizeof *series->runs);
    series->runs[series->count] = sqlite3_column_int64(row, 3);
    series->nights[series->count++] =
        (struct interval){sqlite3_column_double(row, 4), sqlite3_column_double(row, 5),
                          sqlite3_column_double(row, 6)};
}

bool store_read(struct store *store, struct stored *out, struct error *err)
{
    *out = (struct stored){0};
    sqlite3_stmt *rows = NULL;
    int code = sqlite3_prepare_v2(
        store->db,
        "SELECT series.id, key, accepted_run, run, estimate, low, high FROM series JOIN points ON "
        "series = series.id JOIN runs ON runs.id = run ORDER BY series.id, started, run",
        -1, &rows, NULL);
    while ((code == SQLITE_OK || code == SQLITE_ROW) && (code = sqlite3_step(rows)) == SQLITE_ROW)
        take_point(out, rows);
    bool ok = code == SQLITE_DONE || fail(store, err);
    sqlite3_finalize(rows);
    return ok;
}

void store_release(struct stored *stored)
{
    for (size_t i = 0; i < stored->count; i++) {
        json_decref(stored->series[i].key);
        free(stored->series[i].nights);
        free(stored->series[i].runs);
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
    return execute(store, "UPDATE series SET accepted_run = ? WHERE id = ?",
                   json_pack("[I I]", (json_int_t)run, (json_int_t)series), NULL, err);
}
