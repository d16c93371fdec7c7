#include "unit.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/units.h"

static double parsed(enum unit_kind kind, const char *text)
{
    struct error err;
    double value;
    if (!units_parse(kind, text, &value, &err))
        fail_msg("%s", err.message);
    return value;
}

static void assert_refused(enum unit_kind kind, const char *text, const char *cause)
{
    struct error err;
    double value;
    assert_false(units_parse(kind, text, &value, &err));
    assert_int_equal(err.code, EXIT_BAD_INPUT);
    assert_contains(err.message, cause);
}

static void every_usual_spelling_gives_the_same_value(void **state)
{
    const char *const sizes[] = {"512m", "512M", "512 MB", "512MiB", "0.5g", " 524288k\r\n"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_near(parsed(UNIT_BYTES, sizes[i]), 536870912, 0);
    const char *const times[] = {"90s", "1m30s", "1 min 30 sec", "1.5M", "90000ms", "0.025h"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_near(parsed(UNIT_SECONDS, times[i]), 90, 1e-9);
    assert_near(parsed(UNIT_SECONDS, "10µs"), 1e-5, 1e-15);
    assert_near(parsed(UNIT_SHARE, ".5 %"), 0.005, 1e-15);
    assert_near(parsed(UNIT_SHARE, "0"), 0, 0);
    assert_near(parsed(UNIT_BYTES_PER_SECOND, "200"), 209715200, 0);
    assert_near(parsed(UNIT_BYTES_PER_SECOND, "200mb/S"), 209715200, 0);
}

static void what_is_ambiguous_or_wrong_names_the_cause(void **state)
{
    assert_refused(UNIT_SHARE, "2", "2% or 0.5%");
    assert_refused(UNIT_SECONDS, "30", "500ms");
    assert_refused(UNIT_SHARE, "0,5%", "comma");
    assert_refused(UNIT_COUNT, "2.5", "whole number");
    assert_refused(UNIT_BYTES, "99999999999g", "too large");
    const char *const nonsense[] = {"", "-1", "nan", "inf", "0x10", "1e3", "1..2", "m", "1m1"};
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        assert_refused(UNIT_BYTES, nonsense[i], "not a size");
}

static void figures_keep_three_digits(void **state)
{
    assert_string_equal(units_seconds(0.0009996).text, "1.00 ms");
    assert_string_equal(units_seconds(-2.5e-8).text, "-25.0 ns");
    assert_string_equal(units_bytes(1536).text, "1.50 KB");
    assert_string_equal(units_count(382400).text, "382k");
}

static void what_tare_prints_it_reads_back(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 2000; round++) {
        double seconds = pow(10, 12 * random_unit(&random) - 9), bytes = seconds * 1e9 / 2;
        assert_near(parsed(UNIT_SECONDS, units_seconds(seconds).text) / seconds, 1, 0.0051);
        assert_near(parsed(UNIT_BYTES, units_bytes(bytes).text) / bytes, 1, 0.011);
    }
}

static void any_text_gives_a_sane_value_or_a_message(void **state)
{
    static const char alphabet[] = "0123456789..,-+eEmMsSkKgGbB%/| \t";
    struct random random = {2};
    for (int round = 0; round < 50000; round++) {
        char text[12] = "";
        for (size_t i = random_below(&random, sizeof text); i-- > 0;)
            text[i] = alphabet[random_below(&random, sizeof alphabet - 1)];
        struct error err = {0};
        double value;
        if (units_parse((enum unit_kind)(round % 5), text, &value, &err))
            assert_true(isfinite(value) && value >= 0);
        else
            assert_contains(err.message, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_usual_spelling_gives_the_same_value),
        cmocka_unit_test(what_is_ambiguous_or_wrong_names_the_cause),
        cmocka_unit_test(figures_keep_three_digits),
        cmocka_unit_test(what_tare_prints_it_reads_back),
        cmocka_unit_test(any_text_gives_a_sane_value_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
