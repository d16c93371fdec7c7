#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "base/memory.h"

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    uint32_t groups;
};

struct pattern *pattern_create(const char *text, struct error *err)
{
    struct pattern *pattern = memory_new(1, sizeof *pattern);
    int fault;
    size_t offset;
    pattern->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE, &fault,
                                  &offset, NULL);
    if (pattern->code) {
        pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &pattern->groups);
        pattern->match = pcre2_match_data_create_from_pattern(pattern->code, NULL);
        if (pattern->groups)
            return pattern;
        error_input(err, "\"%s\" has no group; put the number in brackets, as in 'took ([\\d.]+)'",
                    text);
    } else {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(fault, message, sizeof message);
        error_input(err, "\"%s\" is not a regular expression: %s, at character %zu", text, message,
                    offset);
    }
    pattern_destroy(pattern);
    return NULL;
}

void pattern_destroy(struct pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}

void pattern_speed_up(struct pattern *pattern)
{
    pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
}

bool pattern_match(struct pattern *pattern, const char *text, size_t length, bool *matched,
                   struct error *err)
{
    int result = pcre2_match(pattern->code, (PCRE2_SPTR)text, length, 0, 0, pattern->match, NULL);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = pcre2_match(pattern->code, (PCRE2_SPTR)text, length, 0, PCRE2_NO_JIT,
                             pattern->match, NULL);
    *matched = result > 0;
    return *matched || result == PCRE2_ERROR_NOMATCH ||
           error_set(err, "the pattern backtracks too much on this output; simplify it");
}

static bool group_at(const struct pattern *pattern, size_t number, struct span *out)
{
    const size_t *offsets = pcre2_get_ovector_pointer(pattern->match);
    *out = (struct span){offsets[2 * number], offsets[2 * number + 1]};
    return out->start != PCRE2_UNSET;
}

struct span pattern_whole(const struct pattern *pattern)
{
    struct span whole;
    group_at(pattern, 0, &whole);
    return whole;
}

bool pattern_named_group(const struct pattern *pattern, const char *name, struct span *out)
{
    int number = pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name);
    return number > 0 && group_at(pattern, (size_t)number, out);
}

bool pattern_main_group(const struct pattern *pattern, const char *name, struct span *out)
{
    if (pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name) > 0)
        return pattern_named_group(pattern, name, out);
    for (size_t number = 1; number <= pattern->groups; number++)
        if (group_at(pattern, number, out))
            return true;
    return false;
}
