#include "base/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "tests/unit/unit.h"

#define PACKED_BYTES (8 << 20)

struct bytes {
    unsigned char *data;
    size_t size;
};

static struct bytes random_letters(size_t size, struct random *random)
{
    struct bytes text = {memory_new(size, 1), size};
    for (size_t i = 0; i < size; i++)
        text.data[i] = (unsigned char)('a' + random_below(random, 16));
    return text;
}

/* Each name, up to a NULL, gets the same content. A name that ends with "/" is a folder. */
static struct bytes pack(int format, int filter, const char *const *names, struct bytes content)
{
    struct bytes packed = {memory_new(PACKED_BYTES, 1), 0};
    struct archive *archive = archive_write_new();
    archive_write_set_format(archive, format);
    archive_write_add_filter(archive, filter);
    archive_write_open_memory(archive, packed.data, PACKED_BYTES, &packed.size);
    for (; *names; names++) {
        bool folder = (*names)[strlen(*names) - 1] == '/';
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, *names);
        archive_entry_set_filetype(entry, folder ? AE_IFDIR : AE_IFREG);
        archive_entry_set_size(entry, folder ? 0 : (la_int64_t)content.size);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        if (!folder)
            assert_int_equal(archive_write_data(archive, content.data, content.size), content.size);
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
    return packed;
}

static struct bytes gzip(struct bytes content)
{
    return pack(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, (const char *[]){"data", NULL}, content);
}

/* Reads the next member in steps of any size, and returns how much matched before its end. */
static size_t read_member(struct input *input, struct bytes expected, bool *readable,
                          struct error *err)
{
    static unsigned char buffer[300000];
    struct random random = {expected.size};
    const unsigned char *head;
    size_t got, done = 0;
    bool found;
    assert_true(input_next(input, &found, err) && found);
    assert_true(input_peek(input, &head, &got, err));
    assert_true(got == 0 || memcmp(head, expected.data, got) == 0);
    while ((*readable =
                input_read(input, buffer, 1 + random_below(&random, sizeof buffer), &got, err)) &&
           got) {
        assert_true(got <= expected.size - done && memcmp(buffer, expected.data + done, got) == 0);
        done += got;
    }
    return done;
}

static void assert_next_member(struct input *input, const char *name, struct bytes expected)
{
    struct error err;
    bool readable;
    assert_int_equal(read_member(input, expected, &readable, &err), expected.size);
    assert_true(readable);
    assert_string_equal(input_name(input), name);
}

static void assert_end_and_close(struct input *input)
{
    struct error err;
    bool found;
    assert_true(input_next(input, &found, &err));
    assert_false(found);
    input_close(input);
}

static void plain_and_gzip_give_the_same_bytes(void **state)
{
    const size_t sizes[] = {0, 1, 70000, INPUT_PEEK_BYTES, INPUT_PEEK_BYTES + 1};
    struct random random = {4};
    struct error err;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct bytes content = random_letters(sizes[i], &random);
        struct bytes forms[] = {content, gzip(content)};
        for (size_t form = 0; form < COUNT_OF(forms); form++) {
            struct input *input = input_from_memory("x", forms[form].data, forms[form].size, &err);
            assert_next_member(input, "x", content);
            assert_end_and_close(input);
        }
        free(forms[1].data);
        free(content.data);
    }
}

static void an_archive_gives_each_file(void **state)
{
    const char *names[] = {"logs/", "logs/gc.log", "__MACOSX/logs/._gc.log", "logs/gc.log.0", NULL};
    struct bytes content = random_letters(5000, &(struct random){5});
    struct bytes forms[] = {pack(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, names, content),
                            pack(ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP, names, content)};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        struct error err;
        struct input *input = input_from_memory("x.tgz", forms[form].data, forms[form].size, &err);
        assert_next_member(input, "x.tgz:logs/gc.log", content);
        assert_next_member(input, "x.tgz:logs/gc.log.0", content);
        assert_end_and_close(input);
        free(forms[form].data);
    }
    free(content.data);
}

static struct bytes zip_two_gzips(struct bytes packed)
{
    return pack(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, (const char *[]){"1.gz", "2.GZ", NULL},
                packed);
}

static void gzip_inside_an_archive_is_unpacked(void **state)
{
    struct bytes content = random_letters(600000, &(struct random){9}), packed = gzip(content);
    struct bytes whole = zip_two_gzips(packed);
    struct error err;
    struct input *input = input_from_memory("x", whole.data, whole.size, &err);
    assert_next_member(input, "x:1.gz", content);
    assert_next_member(input, "x:2.GZ", content);
    assert_end_and_close(input);

    bool readable;
    struct bytes cut = zip_two_gzips((struct bytes){packed.data, packed.size / 2});
    input = input_from_memory("x", cut.data, cut.size, &err);
    assert_in_range(read_member(input, content, &readable, &err), 200000, 310000);
    assert_false(readable);
    assert_contains(err.message, "x:1.gz: cannot read past byte");
    input_close(input);
    free(cut.data);
    free(whole.data);
    free(packed.data);
    free(content.data);
}

static void leading_nul_bytes_are_content(void **state)
{
    struct bytes content = random_letters(9000, &(struct random){8});
    memset(content.data, 0, 4096);
    struct error err;
    struct input *input = input_from_memory("gc.log", content.data, content.size, &err);
    assert_next_member(input, "gc.log", content);
    assert_end_and_close(input);
    free(content.data);
}

static void a_pipe_reads_like_a_file(void **state)
{
    struct bytes content = random_letters(5000, &(struct random){6});
    struct bytes packed =
        pack(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, (const char *[]){"a", NULL}, content);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], packed.data, packed.size), packed.size);
    close(ends[1]);
    assert_int_equal(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
    struct error err;
    struct input *input = input_open("-", &err);
    assert_next_member(input, "-:a", content);
    assert_end_and_close(input);
    free(packed.data);
    free(content.data);
}

static void a_cut_gzip_gives_what_it_has_then_the_offset(void **state)
{
    struct bytes content = random_letters(600000, &(struct random){7}), packed = gzip(content);
    struct error err;
    bool readable;
    struct input *input = input_from_memory("x.gz", packed.data, packed.size / 2, &err);
    size_t got = read_member(input, content, &readable, &err);
    assert_in_range(got, 200000, 310000);
    assert_false(readable);
    char *offset = text_format("x.gz: cannot read past byte %zu: ", got);
    assert_contains(err.message, offset);
    assert_int_equal(err.code, EXIT_BAD_INPUT);
    input_close(input);
    free(offset);
    free(packed.data);
    free(content.data);
}

static void a_bomb_stops_at_the_limit(void **state)
{
    struct bytes content = {memory_new(100 << 20, 1), 100 << 20};
    memset(content.data, 'a', content.size);
    struct bytes once = gzip(content), forms[] = {gzip(once), zip_two_gzips(once)};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        struct error err;
        bool readable;
        struct input *input = input_from_memory("x", forms[form].data, forms[form].size, &err);
        assert_in_range(read_member(input, content, &readable, &err), INPUT_FREE_BYTES, 70 << 20);
        assert_false(readable);
        assert_contains(err.message, "more than 200 times");
        input_close(input);
        free(forms[form].data);
    }
    free(once.data);
    free(content.data);
}

static void what_cannot_be_opened_says_why(void **state)
{
    struct error err;
    assert_null(input_open("/no/such/file", &err));
    assert_contains(err.message, "No such file");
    assert_null(input_open("/", &err));
    assert_contains(err.message, "is a folder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_and_gzip_give_the_same_bytes),
        cmocka_unit_test(an_archive_gives_each_file),
        cmocka_unit_test(gzip_inside_an_archive_is_unpacked),
        cmocka_unit_test(leading_nul_bytes_are_content),
        cmocka_unit_test(a_pipe_reads_like_a_file),
        cmocka_unit_test(a_cut_gzip_gives_what_it_has_then_the_offset),
        cmocka_unit_test(a_bomb_stops_at_the_limit),
        cmocka_unit_test(what_cannot_be_opened_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
