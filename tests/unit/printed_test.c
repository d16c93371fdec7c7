#include "unit.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/random.h"
#include "launch/drivers/printed_numbers.h"

#define TOOK "took (\\S+)"

static bool read_line(const char *regex, const char *line, struct iteration *out, struct error *err)
{
    struct pattern *pattern = pattern_create(regex, err);
    bool ok = pattern && printed_iteration(pattern, line, 0, out, err);
    pattern_destroy(pattern);
    return ok;
}

static struct iteration iteration_in(const char *regex, const char *line)
{
    struct error err;
    struct iteration iteration = {0};
    if (!read_line(regex, line, &iteration, &err))
        fail_msg("%s", err.message);
    return iteration;
}

static void assert_refused(const char *regex, const char *line, const char *cause)
{
    struct error err;
    struct iteration iteration;
    assert_false(read_line(regex, line, &iteration, &err));
    assert_contains(err.message, cause);
}

static void every_usual_spelling_gives_the_same_time(void **state)
{
    const char *const lines[] = {
        "took 1234.5 ms",   "took 1234,5 msec",  "took 1,234.5ms",      "took 1.234,5 MS.",
        "took 1.2345 s/op", "took 1,234,500 µs", "took 1.2345E9 nanos", "took 12345e-4 seconds",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_near(iteration_in(TOOK, lines[i]).seconds, 1.2345, 1e-12);
    assert_near(iteration_in(TOOK, "took 0,123 s").seconds, 0.123, 1e-12);
    assert_near(iteration_in(TOOK, "took 1.234 s").seconds, 1.234, 1e-12);
    assert_near(iteration_in("^\\d+,(\\d+)", "3,250 ms").seconds, 0.25, 1e-12);
    assert_near(iteration_in(TOOK, "took 12.50 ms").resolution_seconds, 1e-5, 1e-15);
    assert_near(iteration_in(TOOK, "something else").operations, 0, 0);
}

static void a_count_gives_the_operations(void **state)
{
    struct iteration iteration =
        iteration_in("(?<count>[\\d,]+) rows in (?<time>\\d+)", "1,500 rows in 3 s");
    assert_near(iteration.operations, 1500, 0);
    assert_near(iteration.seconds, 3, 0);
}

static void what_could_be_misread_is_refused(void **state)
{
    assert_refused(TOOK, "took 1,234 ms", "thousands or decimals");
    assert_refused(TOOK, "took 1.2.3 ms", "thousands or decimals");
    assert_refused("(\\d+) ms", "took 12.5 ms", "takes only \"5\"");
    assert_refused("took (\\d+)", "took 12,5 ms", "takes only \"12\"");
    assert_refused("took .*(\\d+) ms", "took 125 ms", "takes only \"5\"");
    assert_refused(TOOK, "took 125 ops/s", "no unit of time");
    assert_refused(TOOK, "took 1m30s", "no unit of time");
    assert_refused(TOOK, "took -5 ms", "holds no number");
    assert_refused(TOOK, "took 1e999 ms", "too large");
    assert_refused("took \\d+", "", "has no group");
    assert_refused("took (", "", "not a regular expression");
}

static void what_printf_writes_reads_back(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 2000; round++) {
        double ms = pow(10, 8 * random_unit(&random) - 2);
        char line[80];
        snprintf(line, sizeof line, round % 2 ? "took %.*f ms" : "took %.*e ms",
                 (int)random_below(&random, 7), ms);
        struct iteration iteration = iteration_in(TOOK, line);
        assert_near(iteration.seconds, ms / 1000, iteration.resolution_seconds * 0.50001);
    }
}

static void any_line_gives_a_time_or_a_reason(void **state)
{
    static const char letters[] = "0123456789..,,eE+- ms\xb5";
    struct random random = {2};
    for (int round = 0; round < 5000; round++) {
        char line[64] = "took ";
        for (size_t i = 5, end = 5 + random_below(&random, 50); i < end; i++)
            line[i] = letters[random_below(&random, sizeof letters - 1)];
        struct error err = {0};
        struct iteration iteration = {0};
        if (read_line("took (.*)", line, &iteration, &err))
            assert_true(iteration.seconds >= 0 && isfinite(iteration.seconds));
        else
            assert_true(err.message[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_usual_spelling_gives_the_same_time),
        cmocka_unit_test(a_count_gives_the_operations),
        cmocka_unit_test(what_could_be_misread_is_refused),
        cmocka_unit_test(what_printf_writes_reads_back),
        cmocka_unit_test(any_line_gives_a_time_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
