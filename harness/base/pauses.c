/* Percentiles come from a histogram with 1024 buckets for each doubling of the duration. */
#include "base/pauses.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"

#define PRECISION_BITS 10
#define ROW_BUCKETS (1U << PRECISION_BITS)

struct tally {
    char cause[PAUSES_CAUSE_BYTES];
    int64_t collections, pauses, worst_ns;
    double total_ns; /* a double cannot overflow, and is exact for 100 days of pauses */
};

struct bucket {
    int64_t count, longest_ns;
};

struct pauses {
    struct tally all;
    struct tally causes[PAUSES_CAUSE_LIMIT + 1];
    size_t cause_count, last_found;
    struct bucket *rows[64 - PRECISION_BITS]; /* one for each doubling; NULL until it is used */
};

static const struct {
    const char *key, *label;
    int64_t per_mille;
} percentiles[] = {
    {"p50_seconds", "median", 500},
    {"p90_seconds", "p90", 900},
    {"p99_seconds", "p99", 990},
    {"p99_9_seconds", "p99.9", 999},
};

struct pauses *pauses_create(void)
{
    return memory_new(1, sizeof(struct pauses));
}

void pauses_destroy(struct pauses *pauses)
{
    for (size_t i = 0; pauses && i < COUNT_OF(pauses->rows); i++)
        free(pauses->rows[i]);
    free(pauses);
}

static struct tally *find_tally(struct pauses *pauses, const char *name)
{
    /* Causes come in runs, so the search starts where the last one ended. */
    for (size_t tried = 0; tried < pauses->cause_count; tried++) {
        struct tally *tally = &pauses->causes[pauses->last_found];
        if (tally->cause[0] == name[0] && strcmp(tally->cause, name) == 0)
            return tally;
        if (++pauses->last_found == pauses->cause_count)
            pauses->last_found = 0;
    }
    return NULL;
}

static struct tally *tally_of(struct pauses *pauses, const char *cause)
{
    struct tally *tally = find_tally(pauses, cause ? cause : "");
    if (tally)
        return tally;
    char name[PAUSES_CAUSE_BYTES] = "";
    for (size_t i = 0; cause && cause[i] && i < sizeof name - 1; i++)
        name[i] = (char)(cause[i] >= ' ' && cause[i] <= '~' ? cause[i] : '?');
    tally = find_tally(pauses, name);
    if (tally)
        return tally;
    if (pauses->cause_count > PAUSES_CAUSE_LIMIT)
        return &pauses->causes[PAUSES_CAUSE_LIMIT];
    tally = &pauses->causes[pauses->cause_count++];
    snprintf(tally->cause, sizeof tally->cause, "%s",
             pauses->cause_count > PAUSES_CAUSE_LIMIT ? "(other causes)" : name);
    return tally;
}

void pauses_add_collection(struct pauses *pauses, const char *cause)
{
    pauses->all.collections++;
    tally_of(pauses, cause)->collections++;
}

static void tally_pause(struct tally *tally, int64_t duration_ns)
{
    tally->pauses++;
    tally->total_ns += (double)duration_ns;
    if (duration_ns > tally->worst_ns)
        tally->worst_ns = duration_ns;
}

static struct bucket *bucket_of(struct pauses *pauses, uint64_t duration_ns)
{
    int shift = 63 - __builtin_clzll(duration_ns | ROW_BUCKETS) - PRECISION_BITS;
    struct bucket **row = &pauses->rows[duration_ns < ROW_BUCKETS ? 0 : shift + 1];
    if (!*row)
        *row = memory_new(ROW_BUCKETS, sizeof **row);
    return &(*row)[(duration_ns >> shift) % ROW_BUCKETS];
}

void pauses_add_pause(struct pauses *pauses, const char *cause, int64_t duration_ns)
{
    if (duration_ns < 0)
        duration_ns = 0;
    tally_pause(&pauses->all, duration_ns);
    tally_pause(tally_of(pauses, cause), duration_ns);
    struct bucket *bucket = bucket_of(pauses, (uint64_t)duration_ns);
    bucket->count++;
    if (duration_ns > bucket->longest_ns)
        bucket->longest_ns = duration_ns;
}

static void merge_tally(struct tally *tally, const struct tally *more)
{
    tally->collections += more->collections;
    tally->pauses += more->pauses;
    tally->total_ns += more->total_ns;
    if (more->worst_ns > tally->worst_ns)
        tally->worst_ns = more->worst_ns;
}

void pauses_merge(struct pauses *pauses, const struct pauses *more)
{
    merge_tally(&pauses->all, &more->all);
    for (size_t i = 0; i < more->cause_count; i++)
        merge_tally(tally_of(pauses, more->causes[i].cause), &more->causes[i]);
    for (size_t row = 0; row < COUNT_OF(more->rows); row++) {
        for (size_t i = 0; more->rows[row] && i < ROW_BUCKETS; i++) {
            const struct bucket *from = &more->rows[row][i];
            struct bucket *bucket = bucket_of(pauses, (uint64_t)from->longest_ns);
            bucket->count += from->count;
            if (from->longest_ns > bucket->longest_ns)
                bucket->longest_ns = from->longest_ns;
        }
    }
}

static json_t *seconds(double ns)
{
    return json_real(ns / NS_PER_SECOND);
}

static void put_tally(const struct tally *tally, json_t *object)
{
    json_object_set_new(object, "collections", json_integer(tally->collections));
    json_object_set_new(object, "pauses", json_integer(tally->pauses));
    json_object_set_new(object, "pause_seconds", seconds(tally->total_ns));
    json_object_set_new(object, "worst_pause_seconds", seconds((double)tally->worst_ns));
}

static int most_collections_first(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    if (a->collections != b->collections)
        return a->collections > b->collections ? -1 : 1;
    return strcmp(a->cause, b->cause);
}

/* The caller frees it. */
static struct tally *sorted_causes(const struct pauses *pauses)
{
    struct tally *sorted = memory_new(pauses->cause_count, sizeof *sorted);
    memcpy(sorted, pauses->causes, pauses->cause_count * sizeof *sorted);
    qsort(sorted, pauses->cause_count, sizeof *sorted, most_collections_first);
    return sorted;
}

void pauses_put_totals(const struct pauses *pauses, json_t *object)
{
    put_tally(&pauses->all, object);
    json_t *causes = json_object();
    struct tally *sorted = sorted_causes(pauses);
    for (size_t i = 0; i < pauses->cause_count; i++) {
        if (sorted[i].cause[0] && sorted[i].collections)
            json_object_set_new(causes, sorted[i].cause, json_integer(sorted[i].collections));
    }
    free(sorted);
    json_object_set_new(object, "causes", causes);
}

/* Ranks start at 1. */
static int64_t duration_of_rank(const struct pauses *pauses, int64_t rank)
{
    for (size_t row = 0; row < COUNT_OF(pauses->rows); row++) {
        for (size_t i = 0; pauses->rows[row] && i < ROW_BUCKETS; i++) {
            rank -= pauses->rows[row][i].count;
            if (rank <= 0)
                return pauses->rows[row][i].longest_ns;
        }
    }
    return pauses->all.worst_ns;
}

static json_t *percentiles_json(const struct pauses *pauses)
{
    if (!pauses->all.pauses)
        return json_null();
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(percentiles); i++) {
        int64_t rank = (pauses->all.pauses * percentiles[i].per_mille + 999) / 1000;
        json_object_set_new(object, percentiles[i].key,
                            seconds((double)duration_of_rank(pauses, rank)));
    }
    return object;
}

void pauses_put_report(const struct pauses *pauses, json_t *object)
{
    pauses_put_totals(pauses, object);
    json_t *details = json_array();
    struct tally *sorted = sorted_causes(pauses);
    for (size_t i = 0; i < pauses->cause_count; i++) {
        json_t *row = json_pack("{s:s?}", "cause", sorted[i].cause[0] ? sorted[i].cause : NULL);
        put_tally(&sorted[i], row);
        json_array_append_new(details, row);
    }
    free(sorted);
    json_object_set_new(object, "cause_details", details);
    json_object_set_new(object, "pause_percentiles", percentiles_json(pauses));
}

void pauses_erase(json_t *object)
{
    json_object_set_new(object, "pauses", json_null());
    json_object_set_new(object, "pause_seconds", json_null());
    json_object_set_new(object, "worst_pause_seconds", json_null());
}

static struct short_text duration_at(const json_t *object, const char *key)
{
    return units_seconds(json_number_value(json_object_get(object, key)));
}

/* printf pads by bytes, and "µ" takes two. */
static void print_cell(const char *text, FILE *out)
{
    fprintf(out, "  %*s", strstr(text, "µ") ? 12 : 11, text);
}

static void print_row(const char *label, int width, const json_t *row, FILE *out)
{
    json_int_t count = json_integer_value(json_object_get(row, "pauses"));
    fprintf(out, "%-*s  %11lld", width, label,
            json_integer_value(json_object_get(row, "collections")));
    if (json_is_null(json_object_get(row, "pauses")))
        fprintf(out, "  %8s", "-");
    else
        fprintf(out, "  %8lld", count);
    print_cell(count ? duration_at(row, "pause_seconds").text : "-", out);
    print_cell(count ? duration_at(row, "worst_pause_seconds").text : "-", out);
    fputc('\n', out);
}

static const char *cause_label(const json_t *row)
{
    const char *cause = json_string_value(json_object_get(row, "cause"));
    return cause ? cause : "(no cause named)";
}

void pauses_print(const json_t *object, FILE *out)
{
    const json_t *details = json_object_get(object, "cause_details"), *row;
    if (!json_array_size(details)) {
        fputs("No collections.\n", out);
        return;
    }
    size_t index, width = strlen("GC cause");
    json_array_foreach (details, index, row) {
        if (strlen(cause_label(row)) > width)
            width = strlen(cause_label(row));
    }
    fprintf(out, "%-*s  %11s  %8s  %11s  %11s\n", (int)width, "GC cause", "Collections", "Pauses",
            "Total pause", "Worst pause");
    json_array_foreach (details, index, row)
        print_row(cause_label(row), (int)width, row, out);
    if (json_array_size(details) > 1)
        print_row("All", (int)width, object, out);

    const json_t *values = json_object_get(object, "pause_percentiles");
    if (!json_is_object(values))
        return;
    fputs("\nPauses: ", out);
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        fprintf(out, "%s %s, ", percentiles[i].label, duration_at(values, percentiles[i].key).text);
    fprintf(out, "worst %s\n", duration_at(object, "worst_pause_seconds").text);
}
