#include "launch/drivers/printed_numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"

#define LONGEST_NUMBER 40

struct number {
    double value, resolution;
    const char *end;
};

static bool is_digit(char c)
{
    return isdigit((unsigned char)c);
}

static bool is_separator(char c)
{
    return c == '.' || c == ',';
}

/* Where the digits of a number end, with the points and commas between them. */
static size_t digits_length(const char *text, size_t most)
{
    size_t length = 0;
    while (length < most && (is_digit(text[length]) ||
                             (length && is_separator(text[length]) && is_digit(text[length + 1]))))
        length++;
    return length;
}

/* Sets the place of the decimal mark, or `length` for none. */
static bool find_decimal_mark(const char *text, size_t length, bool is_whole, size_t *mark,
                              struct error *err)
{
    size_t first = strcspn(text, ".,"), last = length;
    for (size_t i = 0; i < length; i++)
        last = is_separator(text[i]) ? i : last;
    bool like_thousands = length - last == 4 && first <= 3 && text[0] != '0';
    *mark = last == length ||
                    (like_thousands && (is_whole || first < last) && text[first] == text[last])
                ? length
                : last;
    bool ambiguous = *mark < length && (first == last ? like_thousands && text[last] == ','
                                                      : text[first] == text[last]);
    return !ambiguous || error_set(err,
                                   "\"%.*s\" could hold thousands or decimals; have the program "
                                   "print a plain number, or set -Duser.language=en",
                                   (int)length, text);
}

static bool read_number(const struct pattern *pattern, const char *line, struct span group,
                        bool is_whole, struct number *out, struct error *err)
{
    const char *text = line + group.start + strspn(line + group.start, " \t");
    size_t length = digits_length(text, line + group.end > text ? line + group.end - text : 0),
           mark;
    if (!length || length > LONGEST_NUMBER)
        return error_set(err, "the pattern's group holds no number in \"%.200s\"", line);
    struct span whole = pattern_whole(pattern);
    bool starts_late =
        text > line && (is_digit(text[-1]) || (text == line + whole.start && text - line > 1 &&
                                               is_separator(text[-1]) && is_digit(text[-2])));
    bool ends_early = digits_length(text, LONGEST_NUMBER) > length &&
                      (text + length == line + whole.end || text[length] != ',');
    if (starts_late || ends_early)
        return error_set(err,
                         "the pattern takes only \"%.*s\" of a number in \"%.200s\"; write its "
                         "group as ([\\d.]+), with the text before it",
                         (int)length, text, line);
    if (!find_decimal_mark(text, length, is_whole, &mark, err))
        return false;
    *out = (struct number){0, pow(10, mark < length ? (double)mark + 1 - (double)length : 0),
                           text + length};
    for (size_t i = 0; i < length; i++)
        out->value = is_digit(text[i]) ? 10 * out->value + (text[i] - '0') : out->value;
    if (tolower((unsigned char)*out->end) == 'e' &&
        is_digit(out->end[1 + !!strspn(out->end + 1, "+-")])) {
        char *end;
        out->resolution *= pow(10, (double)strtol(out->end + 1, &end, 10));
        out->end = end;
    }
    out->value *= out->resolution;
    return isfinite(out->value) || error_set(err, "the number in \"%.200s\" is too large", line);
}

static bool read_unit(const char *after, const char *line, double *seconds, struct error *err)
{
    after += strspn(after, " \t");
    int length = 0;
    while (isalpha((unsigned char)after[length]) || (unsigned char)after[length] > 127)
        length++;
    char one[32];
    snprintf(one, sizeof one, "1%.*s", length, after);
    return (!is_digit(after[length]) && units_parse(UNIT_SECONDS, one, seconds, err)) ||
           error_set(err,
                     "no unit of time follows the number in \"%.200s\"; if it is a time, name its "
                     "unit with --iteration-unit",
                     line);
}

bool printed_iteration(struct pattern *pattern, const char *line, double unit_seconds,
                       struct iteration *out, struct error *err)
{
    *out = (struct iteration){0};
    bool matched;
    struct span group;
    struct number time, count = {.value = 1};
    if (!pattern_match(pattern, line, strlen(line), &matched, err))
        return false;
    if (matched && pattern_named_group(pattern, "failed", &group))
        return error_set(
            err, "an iteration failed, and that is not work: \"%.200s\"; see its output", line);
    if (!matched || !pattern_main_group(pattern, "time", &group))
        return true;
    if (!read_number(pattern, line, group, false, &time, err) ||
        (unit_seconds == 0 && !read_unit(time.end, line, &unit_seconds, err)) ||
        (pattern_named_group(pattern, "count", &group) &&
         !read_number(pattern, line, group, true, &count, err)))
        return false;
    *out = (struct iteration){.operations = count.value,
                              .seconds = time.value * unit_seconds,
                              .resolution_seconds = time.resolution * unit_seconds};
    if (pattern_named_group(pattern, "benchmark", &group))
        out->benchmark = group;
    return true;
}

bool printed_count(struct pattern *pattern, const char *text, double *count, struct error *err)
{
    bool matched;
    struct span group;
    struct number number;
    if (!pattern_match(pattern, text, strlen(text), &matched, err))
        return false;
    if (!matched || !pattern_main_group(pattern, "count", &group))
        return error_set(err, "nothing matches the pattern");
    if (!read_number(pattern, text, group, true, &number, err))
        return false;
    *count = number.value;
    return true;
}
