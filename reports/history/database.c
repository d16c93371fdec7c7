#include "reports/history/database.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/result.h"

#define APPLICATION_ID 0x74617265 /* "tare" */
#define LONGEST_WAIT_MS 60000

#define SERIES_AND_POINTS                                                                          \
    "CREATE TABLE series(id INTEGER PRIMARY KEY, key TEXT NOT NULL,"                               \
    " accepted_run INTEGER REFERENCES runs, reading TEXT NOT NULL, unit TEXT NOT NULL);"           \
    "CREATE TABLE points(series INTEGER NOT NULL REFERENCES series,"                               \
    " run INTEGER NOT NULL REFERENCES runs, estimate REAL NOT NULL, low REAL NOT NULL,"            \
    " high REAL NOT NULL, pairs INTEGER, method TEXT NOT NULL, PRIMARY KEY(series, run))"          \
    " WITHOUT ROWID; PRAGMA user_version = 2;"

static const char schema[] =
    "CREATE TABLE runs(id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, started TEXT NOT NULL,"
    " folder TEXT, labels TEXT NOT NULL); PRAGMA application_id = 1952543333;" SERIES_AND_POINTS;

static const char upgrade_from_1[] =
    "ALTER TABLE series RENAME TO series_1; ALTER TABLE points RENAME TO "
    "points_1;" SERIES_AND_POINTS
    "INSERT INTO series SELECT id, key, accepted_run, '" STORE_OVERHEAD "', '" STORE_SHARE
    "' FROM series_1;"
    "INSERT INTO points SELECT series, run, estimate, low, high, pairs, '" RESULT_FIRST_METHOD
    "' FROM points_1;"
    "DROP TABLE points_1; DROP TABLE series_1";

bool database_fail(const struct store *store, struct error *err)
{
    int code = sqlite3_errcode(store->db);
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_CANTOPEN)
        return error_input(
            err, "cannot use %s as a history: %s; check the path, or add the runs to a new one",
            store->path, sqlite3_errmsg(store->db));
    return error_set(err, "cannot use the history %s: %s", store->path, sqlite3_errmsg(store->db));
}

/* Frees the values, and steps to the first row. */
static int start(const struct store *store, const char *sql, json_t *values,
                 sqlite3_stmt **statement)
{
    int code = sqlite3_prepare_v2(store->db, sql, -1, statement, NULL);
    for (int i = 0; code == SQLITE_OK && i < (int)json_array_size(values); i++) {
        const json_t *value = json_array_get(values, (size_t)i);
        code =
            json_is_string(value) ? sqlite3_bind_text(*statement, i + 1, json_string_value(value),
                                                      -1, SQLITE_TRANSIENT)
            : json_is_integer(value)
                ? sqlite3_bind_int64(*statement, i + 1, json_integer_value(value))
            : json_is_real(value) ? sqlite3_bind_double(*statement, i + 1, json_real_value(value))
                                  : SQLITE_OK;
    }
    json_decref(values);
    return code == SQLITE_OK ? sqlite3_step(*statement) : code;
}

bool database_execute(const struct store *store, const char *sql, json_t *values, long long *answer,
                      struct error *err)
{
    sqlite3_stmt *statement = NULL;
    int code = start(store, sql, values, &statement);
    if (answer)
        *answer = code == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    bool ok = code == SQLITE_ROW || code == SQLITE_DONE || database_fail(store, err);
    sqlite3_finalize(statement);
    return ok;
}

json_t *database_query(const struct store *store, const char *sql, json_t *values,
                       struct error *err)
{
    sqlite3_stmt *statement = NULL;
    json_t *rows = json_array();
    int code = start(store, sql, values, &statement);
    for (; code == SQLITE_ROW; code = sqlite3_step(statement))
        json_array_append_new(rows,
                              json_loads((const char *)sqlite3_column_text(statement, 0), 0, NULL));
    if (code != SQLITE_DONE) {
        database_fail(store, err);
        json_decref(rows);
        rows = NULL;
    }
    sqlite3_finalize(statement);
    return rows;
}

static bool run_script(const struct store *store, const char *sql, struct error *err)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(store, err);
}

bool database_begin_writing(const struct store *store, struct error *err)
{
    long long version;
    return run_script(store, "BEGIN IMMEDIATE", err) &&
           database_execute(store, "PRAGMA user_version", NULL, &version, err) &&
           (version == SCHEMA_VERSION || run_script(store, upgrade_from_1, err));
}

bool database_end(const struct store *store, bool ok, struct error *err)
{
    if (ok && database_execute(store, "COMMIT", NULL, NULL, err))
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static bool check_schema(const struct store *store, bool creates, struct error *err)
{
    long long tables, application, version;
    if (!database_execute(store, "SELECT count(*) FROM sqlite_master", NULL, &tables, err) ||
        !database_execute(store, "PRAGMA application_id", NULL, &application, err) ||
        !database_execute(store, "PRAGMA user_version", NULL, &version, err))
        return false;
    if (!tables && creates)
        return run_script(store, schema, err);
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
              database_fail(store, err);
    free(plain);
    sqlite3_busy_timeout(store->db, LONGEST_WAIT_MS);
    if (ok && database_execute(store, creates ? "BEGIN IMMEDIATE" : "BEGIN", NULL, NULL, err) &&
        database_end(store, check_schema(store, creates, err), err))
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
