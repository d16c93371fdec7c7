#include "load/mix.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Its multiples spread more evenly around a circle than those of any other number. */
#define GOLDEN_FRACTION 0x9e3779b97f4a7c15

static void set_field(struct request *request, const char *name, const char *value)
{
    if (!strcmp(name, "--method"))
        request->method = value;
    else if (!strcmp(name, "--header"))
        words_add(&request->headers, value);
    else if (!strcmp(name, "--body"))
        request->body = value, request->body_size = strlen(value);
    else if (!strcmp(name, "--body-file"))
        request->body_file = value;
    else if (!strcmp(name, "--status"))
        request->status = atoi(value);
    else if (!strcmp(name, "--weight"))
        request->weight_so_far = atof(value);
}

struct mix mix_from(const struct words *options)
{
    struct mix mix = {0};
    for (size_t i = 0; i + 1 < options->count; i += 2) {
        const char *name = options->items[i], *value = options->items[i + 1];
        if (!strcmp(name, "--rate") || !strcmp(name, "--rate-on-curve")) {
            mix.rate = atof(value);
            mix.may_saturate = strcmp(name, "--rate") != 0;
        } else if (!strcmp(name, "--connections")) {
            mix.connections = atoi(value);
        } else if (!strcmp(name, "--url")) {
            mix.requests = memory_grow(mix.requests, mix.count, sizeof *mix.requests);
            mix.requests[mix.count++] = (struct request){.url = value, .weight_so_far = 1};
        } else if (mix.count) {
            set_field(&mix.requests[mix.count - 1], name, value);
        }
    }
    for (size_t i = 1; i < mix.count; i++)
        mix.requests[i].weight_so_far += mix.requests[i - 1].weight_so_far;
    return mix;
}

void mix_release(struct mix *mix)
{
    for (size_t i = 0; i < mix->count; i++)
        words_release(&mix->requests[i].headers);
    free(mix->requests);
}

size_t mix_pick(const struct mix *mix, uint64_t number)
{
    size_t low = 0, high = mix->count - 1;
    double point = (double)(number * GOLDEN_FRACTION) / 0x1p64 * mix->requests[high].weight_so_far;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (point < mix->requests[middle].weight_so_far)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}
