/* One HTML file that needs no network. Its script and style are in page/. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* `parts` names the styles and then the scripts, and ends with NULL. */
bool page_assemble(const char *path, const json_t *data, const char *const *parts,
                   struct error *err);

/* `history` may be NULL. */
bool page_write(const char *path, const json_t *results, const json_t *history, struct error *err);
/* Where the result's "report" says. It drops that field if it fails. */
bool page_write_for(json_t *result, const json_t *history, struct error *err);
