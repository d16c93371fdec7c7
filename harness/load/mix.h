/* The requests of a load, from its options as script/lua/tare/own/http.lua writes them: pairs of a
 * name and a value, in which each --url begins a request. */
#pragma once

#include <stdint.h>

#include "base/words.h"

struct request {
    const char *url, *method; /* the second is NULL for GET, or with a body POST */
    const char *body, *body_file;
    size_t body_size;
    struct words headers;
    int status; /* that is expected; 0 for any success */
    double weight_so_far;
};

struct mix {
    struct request *requests;
    size_t count;
    int connections; /* 0 if not given */
    double rate;     /* the same */
    bool may_saturate;
};

/* It borrows the words. */
struct mix mix_from(const struct words *options);
void mix_release(struct mix *mix);
/* Any stretch of numbers gives each request its share closely, in the same order for every arm. */
size_t mix_pick(const struct mix *mix, uint64_t number);
