#include "collectors/readers/jfr/collections.h"

#include <stdlib.h>
#include <uthash.h>

#define MOST_INFERRED_PAUSES 16
/* Each duration is rounded on its own. */
#define ROUNDING_NS 1000

struct jfr_open_collection {
    int64_t id;
    bool reported; /* its jdk.GarbageCollection was seen */
    unsigned idle_chunks;
    char *cause;
    int64_t total_ns, worst_ns; /* as reported */
    int64_t *pauses_ns;
    size_t pause_count;
    UT_hash_handle hh;
};

static int64_t duration_ns(struct jfr_value event, const char *name)
{
    int64_t ns;
    return jfr_nanoseconds(jfr_get(event, name), &ns) && ns > 0 ? ns : 0;
}

static void tally_unseen_pauses(struct jfr_collections *collections,
                                const struct jfr_open_collection *open, int64_t rest_ns,
                                int64_t worst_seen_ns)
{
    int64_t worst_ns = open->worst_ns ? open->worst_ns : rest_ns;
    if (worst_ns - ROUNDING_NS > worst_seen_ns || !open->pause_count) {
        pauses_add_pause(collections->pauses, open->cause, worst_ns);
        rest_ns -= worst_ns;
    }
    if (rest_ns <= ROUNDING_NS)
        return;
    int64_t count = (rest_ns - 1) / worst_ns + 1;
    count = count < MOST_INFERRED_PAUSES ? count : MOST_INFERRED_PAUSES;
    for (int64_t i = 0; i < count; i++)
        pauses_add_pause(collections->pauses, open->cause, rest_ns / count);
    collections->inferred++;
}

static void tally(struct jfr_collections *collections, struct jfr_open_collection *open)
{
    int64_t rest_ns = open->total_ns, worst_seen_ns = 0;
    for (size_t i = 0; i < open->pause_count; i++) {
        int64_t ns = open->pauses_ns[i];
        pauses_add_pause(collections->pauses, open->cause, ns);
        rest_ns -= ns < rest_ns ? ns : rest_ns;
        worst_seen_ns = ns > worst_seen_ns ? ns : worst_seen_ns;
    }
    if (rest_ns > (open->pause_count ? ROUNDING_NS : 0))
        tally_unseen_pauses(collections, open, rest_ns, worst_seen_ns);
    if (open->reported)
        pauses_add_collection(collections->pauses, open->cause);
    free(open->cause);
    free(open->pauses_ns);
    open->cause = NULL;
    open->pauses_ns = NULL;
    open->pause_count = 0;
}

static struct jfr_open_collection *find(struct jfr_collections *collections, struct jfr_value event)
{
    int64_t id = jfr_integer(jfr_get(event, "gcId"));
    struct jfr_open_collection *open;
    HASH_FIND(hh, collections->open, &id, sizeof id, open);
    if (!open) {
        open = memory_new(1, sizeof *open);
        open->id = id;
        HASH_ADD(hh, collections->open, id, sizeof id, open);
    }
    open->idle_chunks = 0;
    return open;
}

void jfr_collections_add(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_open_collection *open = find(collections, event);
    if (open->reported) /* an id used twice is two collections */
        tally(collections, open);
    struct jfr_buffer cause = {0};
    jfr_add_text(jfr_get(event, "cause"), PAUSES_CAUSE_BYTES, &cause);
    open->reported = true;
    open->cause = jfr_buffer_text(&cause);
    open->total_ns = duration_ns(event, "sumOfPauses");
    open->worst_ns = duration_ns(event, "longestPause");
}

void jfr_collections_add_pause(struct jfr_collections *collections, struct jfr_value event)
{
    struct jfr_open_collection *open = find(collections, event);
    open->pauses_ns = memory_grow(open->pauses_ns, open->pause_count, sizeof *open->pauses_ns);
    open->pauses_ns[open->pause_count++] = duration_ns(event, "duration");
}

/* A JVM reports a collection and all its pauses together, so one chunk's wait is enough. */
static void close_idle(struct jfr_collections *collections, unsigned idle_chunks)
{
    struct jfr_open_collection *open = collections->open, *next;
    HASH_CLEAR(hh, collections->open);
    for (; open; open = next) {
        next = open->hh.next;
        if (open->idle_chunks++ >= idle_chunks) {
            tally(collections, open);
            free(open);
        } else {
            HASH_ADD(hh, collections->open, id, sizeof open->id, open);
        }
    }
}

void jfr_collections_end_chunk(struct jfr_collections *collections)
{
    close_idle(collections, 1);
}

void jfr_collections_end_run(struct jfr_collections *collections)
{
    close_idle(collections, 0);
}
