/* A list of owned strings: a command line, a set of names, some warnings. Zero is the empty list.
 */
#pragma once

#include <stddef.h>

#include "base/error.h"

struct words {
    char **items; /* ends with NULL once anything was added, so it can serve as argv */
    size_t count;
};

void words_add(struct words *words, const char *word);
/* Adds a string from text_format or text_copy, and owns it from then on. */
void words_take(struct words *words, char *word);
void words_extend(struct words *words, const struct words *more);
bool words_contain(const struct words *words, const char *word);
void words_release(struct words *words);

/* Splits as a shell does, honouring quotes and backslashes, but expands nothing. */
bool words_split(const char *line, struct words *out, struct error *err);

/* The caller frees both. A shell reads the quoted form back as the same words. */
char *words_join(const struct words *words, const char *separator);
char *words_quote(const struct words *words);

/* The candidate that `typed` most likely meant; NULL only if there are no candidates. */
const char *words_nearest(const struct words *candidates, const char *typed);
