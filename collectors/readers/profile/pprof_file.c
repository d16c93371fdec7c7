#include "collectors/readers/profile/pprof_file.h"

#include <stdlib.h>

#include "base/document.h"
#include "collectors/readers/jfr/buffer.h"

#define READ_BYTES (1 << 20)
#define LONGEST_COLUMN_NAME 100
#define LAST_FIELD 15
/* These of the profile's fields are messages or texts; 13 may be either that or a number. */
#define LAST_LEADING_MESSAGE 6
#define PERIOD_TYPE_FIELD 11
#define COMMENT_FIELD 13

static uint64_t take_varint(const unsigned char *bytes, size_t size, size_t *at)
{
    uint64_t value = 0;
    for (int shift = 0; *at < size && shift < 64; shift += 7) {
        value |= (uint64_t)(bytes[*at] & 0x7f) << shift;
        if (bytes[(*at)++] < 0x80)
            break;
    }
    return value;
}

bool pprof_recognises(const unsigned char *head, size_t size)
{
    size_t at = 0, messages = 0;
    while (at < size) {
        unsigned field = head[at] >> 3, wire_type = head[at] & 7;
        bool has_length = field <= LAST_LEADING_MESSAGE || field == PERIOD_TYPE_FIELD ||
                          (field == COMMENT_FIELD && wire_type);
        if (!field || field > LAST_FIELD || wire_type != (has_length ? 2 : 0))
            return false;
        at++;
        uint64_t value = take_varint(head, size, &at);
        at += has_length ? (value < size - at ? value : size - at) : 0;
        messages += has_length;
    }
    /* Any profile has a sample type, and three strings for it. */
    return messages >= 4;
}

Pprof__Profile *pprof_load(struct input *input, struct error *err)
{
    struct jfr_buffer bytes = {0};
    size_t got = 1;
    bool ok = true;
    while (ok && got && bytes.length <= PPROF_MOST_BYTES) {
        ok = input_read(input, jfr_buffer_room(&bytes, READ_BYTES), READ_BYTES, &got, err);
        bytes.length += ok ? got : 0;
    }
    if (ok && got)
        ok = error_input(err, "%s: the limit for a pprof profile is %d MB; trim it with pprof",
                         input_name(input), PPROF_MOST_BYTES >> 20);
    Pprof__Profile *file =
        ok ? pprof__profile__unpack(NULL, bytes.length, (uint8_t *)bytes.bytes) : NULL;
    free(bytes.bytes);
    bool is_whole = file && file->n_sample_type && file->n_string_table;
    for (size_t i = 0; is_whole && i < file->n_sample; i++)
        is_whole = file->sample[i]->n_value == file->n_sample_type;
    if (is_whole)
        return file;
    if (ok)
        error_input(err, "%s is a pprof profile that is cut off or damaged; fetch it again",
                    input_name(input));
    pprof__profile__free_unpacked(file, NULL);
    return NULL;
}

char *pprof_text(const Pprof__Profile *file, int64_t index, size_t most)
{
    if (index < 0 || (size_t)index >= file->n_string_table || !file->string_table[index].len)
        return text_copy("");
    ProtobufCBinaryData text = file->string_table[index];
    return text_format("%.*s", (int)(text.len < most ? text.len : most), (char *)text.data);
}

json_t *pprof_summarise(const Pprof__Profile *file)
{
    json_t *columns = json_array();
    for (size_t column = 0; column < file->n_sample_type; column++) {
        uint64_t total = 0;
        for (size_t i = 0; i < file->n_sample; i++)
            total += (uint64_t)file->sample[i]->value[column];
        const Pprof__ValueType *type = file->sample_type[column];
        json_array_append_new(
            columns,
            json_pack("{so so sI}", "type",
                      document_take_text(pprof_text(file, type->type, LONGEST_COLUMN_NAME)), "unit",
                      document_take_text(pprof_text(file, type->unit, LONGEST_COLUMN_NAME)),
                      "total", (json_int_t)total));
    }
    return json_pack("{ss s{} s{} sI sI so}", "kind", "pprof", "events", "causes", "stacks",
                     (json_int_t)file->n_sample, "functions", (json_int_t)file->n_function,
                     "sample_types", columns);
}
