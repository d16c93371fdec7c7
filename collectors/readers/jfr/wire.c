/* The JVM writes modified UTF-8, and Java writes UTF-16 with each unit as a varint. In both, a
 * character beyond U+FFFF is a pair of surrogates, so no ordinary converter reads either. */
#include "collectors/readers/jfr/wire.h"

#include "collectors/readers/jfr/skip.h"

#define REPLACEMENT_CHARACTER 0xfffd

struct units {
    enum jfr_string_form form;
    struct jfr_cursor *cursor;
    size_t left; /* bytes, or UTF-16 units */
};

static struct units open_string(struct jfr_cursor *cursor)
{
    struct units units = {.form = (enum jfr_string_form)jfr_read_fixed(cursor, 1), cursor};
    if (units.form == JFR_STRING_POOLED) {
        jfr_read_varint(cursor);
    } else if (units.form > JFR_STRING_LATIN1) {
        cursor->at--;
        jfr_fail(cursor, "a string has an unknown encoding");
    } else if (units.form >= JFR_STRING_UTF8) {
        units.left = jfr_read_count(cursor);
    }
    return units;
}

void jfr_skip_string(struct jfr_cursor *cursor)
{
    struct units units = open_string(cursor);
    if (units.form != JFR_STRING_UTF16)
        cursor->at += units.left;
    else
        jfr_skip_varints(cursor, units.left);
}

static uint32_t next_unit(struct units *units)
{
    struct jfr_cursor *cursor = units->cursor;
    units->left--;
    if (units->form == JFR_STRING_UTF16)
        return (uint16_t)jfr_read_varint(cursor);
    uint32_t unit = *cursor->at++;
    if (unit < 0x80 || units->form == JFR_STRING_LATIN1)
        return unit;
    if (unit < 0xc0 || unit >= 0xf8)
        return REPLACEMENT_CHARACTER;
    unsigned more = 1 + (unit >= 0xe0) + (unit >= 0xf0);
    for (unit &= 0x3fU >> more; more; more--, units->left--) {
        if (!units->left || (*cursor->at & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        unit = unit << 6 | (*cursor->at++ & 0x3f);
    }
    return unit <= 0x10ffff ? unit : REPLACEMENT_CHARACTER;
}

static uint32_t next_character(struct units *units)
{
    uint32_t high = next_unit(units);
    if (high < 0xd800 || high > 0xdfff)
        return high;
    if (high < 0xdc00 && units->left) {
        const uint8_t *at = units->cursor->at;
        size_t left = units->left;
        uint32_t low = next_unit(units);
        if (low >= 0xdc00 && low <= 0xdfff)
            return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
        units->cursor->at = at;
        units->left = left;
    }
    return REPLACEMENT_CHARACTER;
}

void jfr_add_character(struct jfr_buffer *out, uint32_t character)
{
    if (character >= 0xd800 && character <= 0xdfff)
        character = REPLACEMENT_CHARACTER;
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    unsigned more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char *bytes = jfr_buffer_room(out, 4);
    for (unsigned i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(leads[more] | character);
    out->length += more + 1;
}

void jfr_read_string(struct jfr_cursor *cursor, size_t most_characters, struct jfr_buffer *out)
{
    struct units units = open_string(cursor);
    /* Nearly all text is ASCII, which has the same bytes in each form. */
    size_t plain = 0, most = units.left < most_characters ? units.left : most_characters;
    while (plain < most && cursor->at[plain] < 0x80)
        plain++;
    if (plain)
        jfr_buffer_add(out, cursor->at, plain);
    cursor->at += plain;
    units.left -= plain;
    for (most_characters -= plain; units.left && most_characters; most_characters--)
        jfr_add_character(out, next_character(&units));
}

void jfr_add_utf8(struct jfr_buffer *out, const char *text)
{
    struct jfr_fault unused = {0};
    size_t length = strlen(text);
    struct jfr_cursor cursor = {(const uint8_t *)text, (const uint8_t *)text + length, &unused};
    for (struct units units = {JFR_STRING_UTF8, &cursor, length}; units.left;)
        jfr_add_character(out, next_character(&units));
}
