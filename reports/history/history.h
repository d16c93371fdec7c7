/* The changes in a stored history. */
#pragma once

#include <stdio.h>

#include "base/words.h"
#include "reports/history/store.h"

struct history_request {
    const struct words *filters; /* a series must hold one of them; NULL or none for all */
    bool accepts;                /* all the changes so far in those series */
    bool with_nights;
};

/* {"series": [...], "regressions": N, "ended": N}, as docs/history.md gives it. */
json_t *history_examine(struct store *store, struct history_request request, struct error *err);
void history_print(const json_t *history, FILE *out);
/* What store_add gave. */
void history_print_addition(const json_t *addition, const char *indent, FILE *out);
