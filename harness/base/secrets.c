#include "base/secrets.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/pattern.h"

/* A shorter value turns up by chance, so it is masked only beside its name. */
#define SHORTEST_WITHOUT_NAME 6

/* The end of a name. Of the many things called a key, only these kinds are secret. */
#define NAME                                                                                       \
    "(?:password|passwd|passphrase|pwd|(?<![a-z])pass|(?:store|key|db)pass|secret|token|"          \
    "credentials?|authorization|(?<![a-z])auth|cookie|(?<![a-z])dsn|(?<![a-z])sig|signature|"      \
    "(?:api|app|access|account|auth|client|encryption|instrumentation|licen[cs]e|master|private|"  \
    "secret|shared|signing|subscription)[-_.]?key)"
#define ANY_NAME "(?:" NAME "|(?:password|passwd|secret)[\\w.-]{1,40})"
#define OPTION "(?<![^\\s'\"])--?[\\w.-]{0,40}" NAME
#define USER_OPTION "(?<![^\\s'\"])(?:-u|--user|(?-i:-A))"
#define NO_SWITCH "(?!(?:true|false)\\b)"
#define QUOTED "(?<=\")[^\"\\n]+|(?<=')[^'\\n]+"

enum rule {
    IN_TEXT,    /* its group is a secret, as far as its end can be told */
    WHOLE_WORD, /* the same in one word of a command, where it may hold any character */
    TAKES_NEXT, /* a word whose successor is a secret */
    TAKES_USER, /* or is USER:SECRET */
    TAKES_HEADER,
    TAKES_VARIABLE,
    SECRET_KEY, /* of a JSON object, or a file's name */
    RULE_COUNT
};

static const char *const rules[RULE_COUNT] = {
    [IN_TEXT] = "(?i)(?:authorization|cookie)[\"']?[:=] *[\"']?"
                "((?:(?:bearer|basic|token|apikey) +)?[^\\s,'\"]+(?:(?<=;) [^\\s,'\"]+)*)"
                "|(?:" ANY_NAME "=|" NAME "(?:[\"']: *|: +| = )|" OPTION " +(?!-))[\"']?" NO_SWITCH
                "(" QUOTED "|[^\\s,;&'\"]+)"
                "|--header[ =]['\"]?[\\w.-]{1,200}: *([^'\"\\n]+)"
                "|--env[ =]['\"]?[\\w.]{1,200}=([^\\s'\"]+)"
                "|\\bbearer +([\\w.~+/=-]{8,})"
                "|://(?:[^/\\s:@]{0,200}:)?([^/\\s'\"]{1,200})@"
                "|:oracle:\\w+:\\w+/([^\\s@]{1,200})@"
                "|" USER_OPTION "[ =]['\"]?[^\\s:]{1,200}:([^\\s'\"]+)",
    [WHOLE_WORD] = "(?is)\\A[\\w.-]{0,200}" ANY_NAME "(?:=|: +)" NO_SWITCH "(.+?)(?= -|\\z)",
    [TAKES_NEXT] = "(?i)\\A(" OPTION ")\\z",
    [TAKES_USER] = "\\A(" USER_OPTION ")\\z",
    [TAKES_HEADER] = "\\A(--header)\\z",
    [TAKES_VARIABLE] = "\\A(--env)\\z",
    [SECRET_KEY] = "(?i)(" NAME ")(?:\\.txt)?\\z",
};

static struct pattern *patterns[RULE_COUNT];
static struct words learnt;

static bool find(enum rule rule, const char *text, size_t length, struct span *group)
{
    struct error unused;
    bool matched = false;
    if (!patterns[rule]) {
        patterns[rule] = pattern_create(rules[rule], &unused);
        if (rule == IN_TEXT) /* or it takes longer than reading a log of a megabyte */
            pattern_speed_up(patterns[rule]);
    }
    return pattern_match(patterns[rule], text, length, &matched, &unused) && matched &&
           pattern_main_group(patterns[rule], "secret", group);
}

static bool obeys(enum rule rule, const char *text)
{
    return text && find(rule, text, strlen(text), &(struct span){0});
}

bool secrets_is_telling_name(const char *name)
{
    return obeys(SECRET_KEY, name);
}

/* The part of a word that the word before it makes a secret, or NULL. */
static const char *secret_after(const char *before, const char *word)
{
    if (obeys(TAKES_NEXT, before))
        return *word && *word != '-' ? word : NULL;
    if (strchr(word, '=') && obeys(TAKES_VARIABLE, before))
        return strchr(word, '=') + 1;
    const char *colon = strchr(word, ':');
    if (colon && obeys(TAKES_HEADER, before))
        return colon + 1 + strspn(colon + 1, " ");
    return colon && obeys(TAKES_USER, before) ? colon + 1 : NULL;
}

static void remember(const char *start, size_t length)
{
    char *value = text_format("%.*s", (int)length, start);
    char *quoted = words_quote(&(struct words){&value, 1});
    /* A path, such as PWD's, only says where something is. */
    if (length && *value != '/' && strcmp(value, SECRET_MASK) != 0 &&
        !words_contain(&learnt, value)) {
        words_add(&learnt, value);
        if (strchr(value, '\''))
            words_take(&learnt, text_format("%.*s", (int)strlen(quoted) - 2, quoted + 1));
    }
    free(quoted);
    free(value);
}

static void learn_word(const char *before, const char *word)
{
    const char *secret = secret_after(before, word), *end = word + strlen(word);
    struct span span;
    if (secret)
        remember(secret, strlen(secret));
    if (find(WHOLE_WORD, word, (size_t)(end - word), &span))
        remember(word + span.start, span.end - span.start);
    for (; find(IN_TEXT, word, (size_t)(end - word), &span); word += span.end)
        remember(word + span.start, span.end - span.start);
}

void secrets_learn(const struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        learn_word(i ? words->items[i - 1] : NULL, words->items[i]);
}

void secrets_learn_variables(const struct words *variables)
{
    secrets_learn(variables);
    for (size_t i = 0; i < variables->count; i++) {
        const char *value = strchr(variables->items[i], '=') + 1;
        remember(value, strlen(value));
    }
}

void secrets_learn_document(const json_t *document)
{
    const char *key, *before = NULL;
    json_t *member;
    size_t index;
    json_object_foreach ((json_t *)document, key, member)
        secrets_learn_document(member);
    json_array_foreach (document, index, member) {
        if (json_is_string(member))
            learn_word(before, json_string_value(member));
        else
            secrets_learn_document(member);
        before = json_string_value(member);
    }
}

/* Of the longest learnt secret that starts here. */
static size_t learnt_length(const char *at)
{
    size_t longest = 0;
    for (size_t i = 0; i < learnt.count; i++)
        if (*at == *learnt.items[i] && strlen(learnt.items[i]) > longest &&
            strncmp(at, learnt.items[i], strlen(learnt.items[i])) == 0)
            longest = strlen(learnt.items[i]);
    return longest;
}

/* Part of a longer word or of a path is left, or a password such as "postgres" would break both. */
static size_t unnamed_length(const char *text, const char *at)
{
    if (at > text && (isalnum((unsigned char)at[-1]) || strchr("/-_.", at[-1])))
        return 0;
    size_t length = learnt_length(at);
    return length >= SHORTEST_WITHOUT_NAME && !isalnum((unsigned char)at[length]) ? length : 0;
}

char *secrets_mask(const char *text)
{
    const char *at = text, *end = text + strlen(text);
    char *masked = memory_new((size_t)(end - text) + 1, 1), *out = masked;
    while (at < end) {
        struct span span;
        bool found = strpbrk(at, "=: ") && find(IN_TEXT, at, (size_t)(end - at), &span);
        const char *start = found ? at + span.start : end, *stop = found ? at + span.end : end;
        if (found && start + learnt_length(start) > stop)
            stop = start + learnt_length(start);
        while (at < start) {
            size_t length = unnamed_length(text, at);
            *out++ = *(length ? SECRET_MASK : at);
            at += length ? length : 1;
        }
        if (found && at == start)
            *out++ = *SECRET_MASK;
        at = at > stop ? at : stop;
    }
    return masked;
}

/* `secret` is the end of the text that its key or the word before it gives away, or NULL. */
static void mask_value(json_t *value, const char *secret)
{
    const char *text = json_string_value(value);
    /* tare's own terms, such as "parallel", stay even if they are somebody's password. */
    if (!secret && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz")])
        return;
    char *masked =
        secret ? text_format("%.*s" SECRET_MASK, (int)(secret - text), text) : secrets_mask(text);
    if (strcmp(masked, text) != 0)
        json_string_set_nocheck(value, masked);
    free(masked);
}

void secrets_mask_document(json_t *document)
{
    const char *key, *before = NULL;
    json_t *member;
    size_t index;
    json_object_foreach (document, key, member) {
        const char *text = json_string_value(member);
        if (text)
            mask_value(member, *text && secrets_is_telling_name(key) ? text : NULL);
        else
            secrets_mask_document(member);
    }
    json_array_foreach (document, index, member) {
        if (json_is_string(member))
            mask_value(member, secret_after(before, json_string_value(member)));
        else
            secrets_mask_document(member);
        before = json_string_value(member);
    }
}
