#include "base/words.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void words_take(struct words *words, char *word)
{
    words->items = memory_grow(words->items, words->count + 1, sizeof *words->items);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_add(struct words *words, const char *word)
{
    words_take(words, text_copy(word));
}

void words_extend(struct words *words, const struct words *more)
{
    for (size_t i = 0; i < more->count; i++)
        words_add(words, more->items[i]);
}

bool words_contain(const struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

void words_release(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (struct words){0};
}

static bool escapes_next(const char *at, char quote)
{
    return at[0] == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`", at[1]));
}

bool words_split(const char *line, struct words *out, struct error *err)
{
    char *word = memory_new(strlen(line) + 1, 1);
    size_t length = 0;
    bool in_word = false;
    char quote = 0;
    for (const char *at = line;; at++) {
        if (!*at || (!quote && isspace((unsigned char)*at))) {
            if (in_word)
                words_take(out, text_format("%.*s", (int)length, word));
            if (!*at)
                break;
            length = 0;
            in_word = false;
            continue;
        }
        in_word = true;
        if (escapes_next(at, quote))
            word[length++] = *++at;
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        else
            word[length++] = *at;
    }
    free(word);
    return !quote || error_input(err, "a %c is never closed in \"%s\"; close it, or write \\%c",
                                 quote, line, quote);
}

static void write_plain(FILE *out, const char *word)
{
    fputs(word, out);
}

static void write_quoted(FILE *out, const char *word)
{
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "0123456789-_+=:,./%@";
    if (*word && !word[strspn(word, safe)]) {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", out);
        fputc(*word, out);
    }
    fputc('\'', out);
}

static char *join(const struct words *words, const char *separator,
                  void (*write)(FILE *, const char *))
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = 0; i < words->count; i++) {
        fputs(i ? separator : "", out);
        write(out, words->items[i]);
    }
    fclose(out);
    return text;
}

char *words_join(const struct words *words, const char *separator)
{
    return join(words, separator, write_plain);
}

char *words_quote(const struct words *words)
{
    return join(words, " ", write_quoted);
}

enum {
    COMPARED_LETTERS = 48
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits needed to turn one word into the other; swapping two neighbours counts as one. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, COMPARED_LETTERS), columns = strnlen(b, COMPARED_LETTERS);
    size_t cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *words_nearest(const struct words *candidates, const char *typed)
{
    const char *nearest = NULL;
    size_t best = SIZE_MAX, typed_length = strlen(typed);
    for (size_t i = 0; i < candidates->count; i++) {
        const char *candidate = candidates->items[i];
        /* An abbreviation ranks between one slip and two. */
        bool abbreviated = typed_length > 2 && strncasecmp(candidate, typed, typed_length) == 0;
        size_t score = smaller(2 * edit_distance(typed, candidate), abbreviated ? 3 : SIZE_MAX);
        if (score < best) {
            best = score;
            nearest = candidate;
        }
    }
    return nearest;
}
