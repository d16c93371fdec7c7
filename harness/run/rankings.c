#include "run/rankings.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "estimate/chance.h"
#include "estimate/interval.h"

#define FEWEST_COMPARISONS_FOR_CHANCE 5

struct place {
    size_t index;
    double low;
};

static double low_of(const json_t *comparison)
{
    return document_get_number(json_object_get(comparison, "overhead"), "low");
}

static int compare_places(const void *left, const void *right)
{
    const struct place *a = left, *b = right;
    return a->low != b->low ? (a->low < b->low ? 1 : -1) : (a->index > b->index ? 1 : -1);
}

json_t *rankings_of(const json_t *comparisons)
{
    struct place *places = memory_new(json_array_size(comparisons) + 1, sizeof *places);
    size_t count = 0;
    /* By the lower bound, since the noisiest workload would often lead by its estimate. */
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        const json_t *comparison = json_array_get(comparisons, i);
        if (document_get_text(comparison, "ranking") && !isnan(low_of(comparison)))
            places[count++] = (struct place){i, low_of(comparison)};
    }
    qsort(places, count, sizeof *places, compare_places);
    json_t *rankings = json_object();
    for (size_t i = 0; i < count; i++) {
        const char *name =
            document_get_text(json_array_get(comparisons, places[i].index), "ranking");
        if (!json_object_get(rankings, name))
            json_object_set_new(rankings, name, json_array());
        json_array_append_new(json_object_get(rankings, name),
                              json_integer((json_int_t)places[i].index));
    }
    free(places);
    return rankings;
}

json_t *rankings_chance(const json_t *comparisons)
{
    int judged = 0, found = 0;
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        const json_t *comparison = json_array_get(comparisons, i);
        judged += !isnan(low_of(comparison));
        found += document_text_is(comparison, "verdict", "slower") ||
                 document_text_is(comparison, "verdict", "faster");
    }
    if (judged < FEWEST_COMPARISONS_FOR_CHANCE)
        return NULL;
    return json_pack("{si si sf si}", "comparisons", judged, "slower_or_faster", found,
                     "expected_by_chance", judged * PLAIN_ALPHA, "most_by_chance",
                     chance_most_alarms(judged, PLAIN_ALPHA));
}
