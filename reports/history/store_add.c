/* Adding a run. Nothing that is stored is ever changed, apart from how a series is described. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "base/secrets.h"
#include "reports/history/database.h"
#include "reports/history/identity.h"

/* The rows of one result: its id, and that followed by "+" and a checksum. */
#define ROWS_OF_RESULT "(SELECT id FROM runs WHERE uid = ?1 OR uid BETWEEN ?1 || '+' AND ?1 || ',')"

struct addition {
    const struct store *store;
    const json_t *result;
    char *id, *labels;
    /* Each is {"identity", "value", "pairs", "method"}, without a value if it was not measured. */
    json_t *points;
    json_t *matches; /* the series that each continues */
    json_t *summary;
};

static char *with_checksum(const char *id, const json_t *of)
{
    char *text = json_dumps(of, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    char *uid = text_format("%s+%08lx", id, crc32_z(0, (const Bytef *)text, strlen(text)));
    free(text);
    return uid;
}

static void add_point(json_t *points, const json_t *result, const json_t *comparison,
                      const char *reading, json_t *change)
{
    struct interval share = interval_from_json(change);
    bool is_measured =
        result_is_finished(comparison) && share.low > -1 && share.estimate > -1 && share.high > -1;
    json_array_append_new(points, json_pack("{so sO* sO? ss}", "identity",
                                            identity_of(result, comparison, reading, STORE_SHARE),
                                            "value", is_measured ? change : NULL, "pairs",
                                            json_object_get(comparison, "pairs"), "method",
                                            result_method(comparison)));
}

static void add_kernels(json_t *points, const json_t *result)
{
    json_t *kernel;
    size_t index;
    json_array_foreach (json_object_get(result, "benchmarks"), index, kernel) {
        json_t *value = json_object_get(kernel, "value"),
               *passes = json_object_get(kernel, "passes");
        if (!passes || !(interval_from_json(value).low > 0))
            continue;
        json_t *subject = json_pack("{sO ss ss}", "name", json_object_get(kernel, "name"),
                                    "workload", "tare machine", "profiler", "none");
        json_array_append_new(
            points,
            json_pack("{so sO* sI ss}", "identity",
                      identity_of(result, subject, STORE_KERNEL, document_get_text(kernel, "unit")),
                      "value", json_is_true(json_object_get(kernel, "disturbed")) ? NULL : value,
                      "pairs", (json_int_t)json_array_size(passes), "method", "passes"));
        json_decref(subject);
    }
}

/* Each reading that has a budget gets one series, of its relative change. */
static json_t *points_of(const json_t *result)
{
    json_t *points = json_array(), *comparison, *budget;
    size_t i, k;
    json_array_foreach (json_object_get(result, "comparisons"), i, comparison) {
        add_point(points, result, comparison, STORE_OVERHEAD,
                  json_object_get(comparison, "overhead"));
        struct words seen = {0};
        json_array_foreach (json_object_get(comparison, "budgets"), k, budget) {
            const char *reading = document_get_text(budget, "reading");
            if (!reading || words_contain(&seen, reading))
                continue;
            words_add(&seen, reading);
            if (!json_is_true(json_object_get(budget, "is_overhead")) &&
                json_object_get(budget, "change"))
                add_point(points, result, comparison, reading, json_object_get(budget, "change"));
        }
        words_release(&seen);
    }
    add_kernels(points, result);
    return points;
}

/* What was not measured takes part, so that nothing else takes over its series. */
static bool find_series(struct addition *addition, struct error *err)
{
    json_t *known = database_query(
        addition->store,
        "SELECT json_object('id', series.id, 'identity', json_set(key, '$.reading', reading, "
        "'$.unit', unit), 'last_run', uid, 'started', started) FROM series JOIN runs ON runs.id = "
        "(SELECT run FROM points JOIN runs ON run = runs.id WHERE series = series.id "
        "ORDER BY started DESC, run DESC LIMIT 1) ORDER BY started DESC, runs.id DESC, series.id",
        NULL, err);
    /* tare 0.1.0 stored secrets, which the results now mask. */
    secrets_mask_document(known);
    json_t *wanted = json_array();
    for (size_t i = 0; i < json_array_size(addition->points); i++)
        json_array_append(wanted, json_object_get(json_array_get(addition->points, i), "identity"));
    addition->matches = known ? identity_match(wanted, known) : NULL;
    json_decref(wanted);
    json_decref(known);
    return addition->matches != NULL;
}

static void count_one(const struct addition *addition, const char *key)
{
    json_t *count = json_object_get(addition->summary, key);
    json_integer_set(count, json_integer_value(count) + 1);
}

/* Takes the value from each point that is stored already, and says whether any contradicts one. */
static bool drop_known(const struct addition *addition, bool *contradicts, struct error *err)
{
    json_t *point;
    size_t index;
    json_array_foreach (addition->points, index, point) {
        json_t *value = json_object_get(point, "value");
        long long stored = 0; /* 1 for another figure, and 2 for this one */
        if (value && !database_execute(
                         addition->store,
                         "SELECT max(1 + (abs(estimate - ?3) <= 1e-9)) FROM points "
                         "WHERE series = ?2 AND run IN " ROWS_OF_RESULT,
                         json_pack("[s O? O]", addition->id,
                                   json_object_get(json_array_get(addition->matches, index), "id"),
                                   json_object_get(value, "estimate")),
                         &stored, err))
            return false;
        *contradicts |= stored == 1;
        count_one(addition, !value ? "left_out" : stored == 2 ? "known" : "added");
        if (stored == 2)
            json_object_del(point, "value");
    }
    return true;
}

/* A resumed run adds figures to its row. Under other labels, or where a shard was measured again,
 * they get a row of their own. */
static bool choose_run(const struct addition *addition, bool is_apart, long long *run,
                       struct error *err)
{
    json_t *news = json_pack("[O s]", addition->points, addition->labels);
    char *uid = is_apart ? with_checksum(addition->id, news) : text_copy(addition->id);
    bool ok = database_execute(
                  addition->store,
                  "INSERT OR IGNORE INTO runs(uid, started, folder, labels) VALUES(?, "
                  "coalesce(?, strftime('%Y-%m-%dT%H:%M:%SZ')), ?, ?)",
                  json_pack("[s s? s? s]", uid, document_get_text(addition->result, "started"),
                            document_get_text(addition->result, "folder"), addition->labels),
                  NULL, err) &&
              database_execute(addition->store, "SELECT id FROM runs WHERE uid = ?",
                               json_pack("[s]", uid), run, err);
    json_decref(news);
    free(uid);
    return ok;
}

static void note_series(const struct addition *addition, const json_t *identity,
                        const json_t *earlier)
{
    char *label = identity_label(identity);
    if (!earlier) {
        json_array_append_new(json_object_get(addition->summary, "new_series"),
                              document_text(label));
    } else if (!json_equal(json_object_get(identity, "workload"),
                           json_object_get(earlier, "workload")) ||
               !json_equal(json_object_get(identity, "profiler"),
                           json_object_get(earlier, "profiler"))) {
        json_array_append_new(
            json_object_get(addition->summary, "continued"),
            document_take_text(text_format("%s (it was %s on %s)", label,
                                           document_get_text(earlier, "profiler"),
                                           document_get_text(earlier, "workload"))));
    }
    free(label);
}

/* A series is described as its latest run has it. */
static bool put_series(const struct addition *addition, const json_t *identity, const json_t *match,
                       long long *series, struct error *err)
{
    const char *started = document_get_text(addition->result, "started"),
               *last = document_get_text(match, "started");
    *series = json_integer_value(json_object_get(match, "id"));
    if (started && last && strcmp(started, last) < 0)
        return true;
    note_series(addition, identity, json_object_get(match, "identity"));
    char *key = json_dumps(identity, JSON_COMPACT);
    bool ok = database_execute(
        addition->store,
        "INSERT INTO series(id, key, reading, unit) VALUES(?1, json_remove(?2, '$.reading', "
        "'$.unit'), json_extract(?2, '$.reading'), json_extract(?2, '$.unit')) "
        "ON CONFLICT(id) DO UPDATE SET key = excluded.key",
        json_pack("[O? s]", json_object_get(match, "id"), key), NULL, err);
    if (json_is_null(match))
        *series = sqlite3_last_insert_rowid(addition->store->db);
    free(key);
    return ok;
}

static bool put_point(const struct addition *addition, size_t index, long long run,
                      struct error *err)
{
    const json_t *point = json_array_get(addition->points, index),
                 *value = json_object_get(point, "value");
    long long series;
    return !value ||
           (put_series(addition, json_object_get(point, "identity"),
                       json_array_get(addition->matches, index), &series, err) &&
            database_execute(
                addition->store, "INSERT INTO points VALUES(?, ?, ?, ?, ?, ?, ?)",
                json_pack("[I I O O O O O]", (json_int_t)series, (json_int_t)run,
                          json_object_get(value, "estimate"), json_object_get(value, "low"),
                          json_object_get(value, "high"), json_object_get(point, "pairs"),
                          json_object_get(point, "method")),
                NULL, err));
}

static bool add_run(struct addition *addition, struct error *err)
{
    bool contradicts = false;
    json_t *stored = database_query(addition->store, "SELECT labels FROM runs WHERE uid = ?",
                                    json_pack("[s]", addition->id), err);
    json_t *labels = json_loads(addition->labels, 0, NULL);
    bool ok = stored && find_series(addition, err) && drop_known(addition, &contradicts, err);
    bool is_relabelled = json_array_size(stored) && !json_equal(json_array_get(stored, 0), labels);
    json_object_set_new(addition->summary, "relabelled", json_boolean(is_relabelled));
    json_decref(stored);
    json_decref(labels);
    /* A run in which nothing could be measured still counts as a night. */
    if (!ok || (document_get_number(addition->summary, "added") == 0 &&
                document_get_number(addition->summary, "known") > 0))
        return ok;
    long long run;
    ok = choose_run(addition, contradicts || is_relabelled, &run, err);
    for (size_t i = 0; ok && i < json_array_size(addition->points); i++)
        ok = put_point(addition, i, run, err);
    return ok;
}

json_t *store_add(struct store *store, const json_t *result, struct error *err)
{
    const char *id = document_get_text(result, "id");
    const json_t *labels = json_object_get(result, "labels");
    struct addition addition = {.store = store,
                                .result = result,
                                .id = id ? text_copy(id) : with_checksum("", result),
                                .labels = json_is_object(labels) ? json_dumps(labels, JSON_COMPACT)
                                                                 : text_copy("{}"),
                                .points = points_of(result),
                                .summary = json_pack("{si si si s[] s[]}", "added", 0, "known", 0,
                                                     "left_out", 0, "new_series", "continued")};
    bool ok =
        database_end(store, database_begin_writing(store, err) && add_run(&addition, err), err);
    free(addition.id);
    free(addition.labels);
    json_decref(addition.points);
    json_decref(addition.matches);
    if (!ok)
        json_decref(addition.summary);
    return ok ? addition.summary : NULL;
}
