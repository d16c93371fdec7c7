#include "cli/slurm.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "run/entries.h"
#include "script/script.h"

/* Slurm's default MaxArraySize is 1001. */
#define MOST_TASKS 1000
#define MOST_ROUNDS 3

static json_t *load_shard(const char *folder, int number)
{
    struct error absent;
    char *path = text_format("%s/%d", folder, number);
    json_t *shard = result_load(path, &absent);
    free(path);
    return shard;
}

static json_t *list_lost(const char *folder, int count)
{
    json_t *lost = json_array();
    for (int number = 1; number <= count; number++) {
        json_t *shard = load_shard(folder, number);
        if (!document_text_is(shard, "state", "complete"))
            json_array_append_new(lost, json_integer(number));
        json_decref(shard);
    }
    return lost;
}

static bool submit_until_done(const struct slurm_job *job, const char *folder, int count,
                              struct error *err)
{
    for (int round = 0;; round++) {
        json_t *lost = list_lost(folder, count);
        size_t lost_count = json_array_size(lost);
        json_int_t first = json_integer_value(json_array_get(lost, 0));
        json_t *request = json_pack("{so so so si so}", "command", document_words(&job->command),
                                    "options", document_words(job->options), "folder",
                                    document_text(folder), "count", count, "tasks", lost);
        json_t *answer = lost_count && round < MOST_ROUNDS
                             ? script_call("tare.slurm", "submit_and_wait", request, err)
                             : NULL;
        bool submitted = answer != NULL;
        json_decref(answer);
        json_decref(request);
        if (lost_count && round == MOST_ROUNDS)
            return error_set(
                err, "%zu Slurm tasks were lost %d times; see %s/%lld.log, then pass --resume",
                lost_count, MOST_ROUNDS, folder, first);
        if (!submitted)
            return !lost_count;
    }
}

bool slurm_measure(void *job, json_t *result, const struct placement *placement, struct error *err)
{
    char *folder = text_format("%s/shards-%s", document_get_text(result, "folder"),
                               document_get_text(result, "id"));
    int count = (int)fmin(document_get_number(result, "planned"), MOST_TASKS);
    bool ok = submit_until_done(job, folder, count, err);
    for (int number = 1; number <= count; number++) {
        json_t *shard = load_shard(folder, number);
        ok = (!shard || entries_merge(result, shard, ok ? err : &(struct error){0})) && ok;
        json_decref(shard);
    }
    free(folder);
    return ok;
}
