#include "collectors/readers/gclog/senders.h"

#include <strings.h>

#include "base/memory.h"
#include "collectors/readers/gclog/decorators.h"

#define PREFIX_WORD_LIMIT 24
#define DECORATOR_LIMIT 12
#define HEX_DIGITS "0123456789abcdef"

static const char *const starts[] = {
    "GC(",   "Using",   "[GC",        "[Full GC",     "[Incremental GC", "[[",           "[CMS",
    "{Heap", "OpenJDK", "Java HotSp", "CommandLine ", "Total time f",    "Safepoint \"",
};

/* What a prefix has that changes from line to line of one JVM. */
static const char changing_words[] = " Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed "
                                     "Thu Fri Sat Sun AM PM UTC CET CEST EST EDT PST PDT GMT BST "
                                     "stdout stderr STDOUT STDERR OUT ERR F P INFO WARN WARNING "
                                     "ERROR DEBUG STATUS info warn warning error debug ";

static bool is_separator(const char *at)
{
    return *at == ' ' || *at == '\t' || *at == '"' || *at == '|' || *at == ';' ||
           (*at == ',' && !is_digit(at[1]));
}

static struct span next_word(const char **at)
{
    while (is_separator(*at))
        ++*at;
    const char *start = *at;
    while (**at && !is_separator(*at))
        ++*at;
    return (struct span){start, (size_t)(*at - start)};
}

static bool next_decorator(const char **at, struct span *inside)
{
    const char *close = **at == '[' ? memchr(*at, ']', strnlen(*at, SENDER_BYTES)) : NULL;
    if (!close)
        return false;
    *inside = (struct span){*at + 1, (size_t)(close - *at - 1)};
    while (inside->length && inside->text[inside->length - 1] == ' ')
        inside->length--;
    *at = close + 1;
    return true;
}

static bool starts_jvm_text(struct span word)
{
    const char *at = word.text;
    struct span first;
    int64_t number;
    if (is_digit(*at))
        return word.text[word.length - 1] == ':' &&
               (scan_date(&at, &number) || scan_decimal(&at, 1, &number)) &&
               at == word.text + word.length - 1 &&
               (word.length > 20 || (word.length > 4 && !is_digit(at[-4])));
    if (*at == '<')
        return is_letter(at[1]) || at[1] == '/' || at[1] == '?';
    if (next_decorator(&at, &first) && (*at == '[' || decorators_is_common(first)))
        return true;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (starts_with(word.text, starts[i]))
            return true;
    }
    return false;
}

static bool is_name(struct span word)
{
    size_t dots = 0, dashes = 0, letters = 0;
    for (size_t i = 0; i < word.length; i++) {
        const char *at = word.text + i;
        if (*at == ':' && i && is_digit(at[-1]) && is_digit(at[1]))
            return false; /* a time of day */
        dots += *at == '.';
        dashes += *at == '-';
        letters += is_letter(*at);
    }
    size_t hex = strspn(word.text, HEX_DIGITS "-");
    if (hex >= word.length && word.length >= 16)
        return false; /* the id of a record or of a trace */
    if (!letters)
        return dots == 3 && !dashes; /* an address */
    if (word.length > 8)
        return true;
    char padded[12] = " ";
    memcpy(padded + 1, word.text, word.length);
    padded[word.length + 1] = ' ';
    return !strstr(changing_words, padded);
}

static struct span without_brackets(struct span word)
{
    if (word.length > 1 && word.text[word.length - 1] == ':')
        word.length--;
    if (word.length > 2 && word.text[0] == '[' && word.text[word.length - 1] == ']')
        return (struct span){word.text + 1, word.length - 2};
    return word;
}

struct naming {
    char *name;
    size_t length;
    const char *from, *to; /* in the line */
};

/* `whole` is the word with its brackets. */
static void append(struct naming *naming, struct span word, struct span whole)
{
    if (naming->length + word.length + 2 > SENDER_BYTES)
        return;
    if (naming->length)
        naming->name[naming->length++] = ' ';
    else
        naming->from = whole.text;
    memcpy(naming->name + naming->length, word.text, word.length);
    naming->length += word.length;
    naming->name[naming->length] = '\0';
    naming->to = whole.text + whole.length;
}

/* A lone number may be the thread's id, but the first of two is the process's. */
static unsigned naming_decorators(const char *at)
{
    unsigned names = 0, first_number = 0;
    struct span text;
    for (unsigned i = 0; i < DECORATOR_LIMIT && next_decorator(&at, &text); i++) {
        if (text.length && strspn(text.text, "0123456789") >= text.length) {
            names |= first_number;
            first_number = 1U << i;
        } else if (text.length && !decorators_is_common(text) &&
                   !memchr(text.text, ' ', text.length)) {
            names |= 1U << i;
        }
    }
    return *at == ' ' ? names : 0;
}

void senders_learn(struct senders *senders, const char *line)
{
    bool named = false;
    for (int words = 0; words <= PREFIX_WORD_LIMIT; words++) {
        struct span word = next_word(&line);
        if (!word.length)
            return;
        if (starts_jvm_text(word)) {
            *senders = (struct senders){true, words, naming_decorators(word.text)};
            if (!named && !senders->decorators)
                senders->prefix_words = 0;
            return;
        }
        named |= is_name(without_brackets(word));
    }
}

bool senders_name(const struct senders *senders, const char *line, char name[static SENDER_BYTES],
                  struct sender_mark *mark)
{
    struct naming naming = {name};
    name[0] = '\0';
    const char *at = line;
    struct span word = next_word(&at), text;
    for (int i = 0; i < senders->prefix_words; i++, word = next_word(&at)) {
        if (!word.length || starts_jvm_text(word))
            return false;
        if (is_name(without_brackets(word)))
            append(&naming, without_brackets(word), word);
    }
    at = word.text;
    unsigned wanted = senders->decorators;
    for (; wanted && next_decorator(&at, &text); wanted >>= 1) {
        if (wanted & 1)
            append(&naming, text, text);
    }
    mark->length = 0;
    if (naming.length && naming.to - naming.from < SENDER_BYTES - 2) {
        mark->offset = (size_t)(naming.from - line) - (naming.from > line);
        mark->length = (size_t)(naming.to - line) + 1 - mark->offset;
        memcpy(mark->text, line + mark->offset, mark->length);
    }
    return word.length && !wanted && (senders->decorators || starts_jvm_text(word));
}
