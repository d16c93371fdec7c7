#include "cli/runs.h"

#include "base/result.h"

json_t *runs_load(const struct arguments *arguments, size_t fewest, size_t most, struct error *err)
{
    const struct words *paths = &arguments->operands;
    if (paths->count < fewest || paths->count > most) {
        error_input(err, "name %s%s: the folder that a run names at its end",
                    most > fewest ? "at least " : "", fewest > 1 ? "two runs" : "one run");
        return NULL;
    }
    json_t *results = json_array();
    for (size_t i = 0; i < paths->count; i++)
        if (json_array_append_new(results, result_load(paths->items[i], err)) != 0) {
            json_decref(results);
            return NULL;
        }
    return results;
}
