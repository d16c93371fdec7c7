#include "unit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/units.h"
#include "launch/drivers/warming.h"
#include "load/histogram.h"
#include "load/mix.h"
#include "load/turn.h"

static int compare_durations(const void *left, const void *right)
{
    int64_t one = *(const int64_t *)left, other = *(const int64_t *)right;
    return (one > other) - (one < other);
}

static void percentiles_are_those_of_the_sorted_durations(void **state)
{
    struct random random = {7};
    static int64_t durations_ns[1000];
    for (int trial = 0; trial < 20; trial++) {
        struct histogram *histogram = memory_new(1, sizeof *histogram);
        assert_true(isnan(histogram_seconds_at(histogram, 0.5)));
        for (size_t i = 0; i < COUNT_OF(durations_ns); i++)
            histogram_add(histogram,
                          durations_ns[i] = (int64_t)(1e3 * pow(3.6e9, random_unit(&random))));
        qsort(durations_ns, COUNT_OF(durations_ns), sizeof *durations_ns, compare_durations);
        for (int rank = 1; rank <= 1000; rank += rank < 980 ? 70 : 1)
            assert_near(histogram_seconds_at(histogram, rank / 1000.0) * NS_PER_SECOND /
                            (double)durations_ns[rank - 1],
                        1, 0.001);
        free(histogram);
    }
}

static void any_stretch_of_a_mix_follows_its_weights(void **state)
{
    struct words options = {0};
    words_split("--url a --weight 70 --url b --weight 29 --url c", &options, &(struct error){0});
    struct mix mix = mix_from(&options);
    for (uint64_t first = 0; first < 100000; first += 7919) {
        double counts[3] = {0};
        for (uint64_t i = 0; i < 500; i++)
            counts[mix_pick(&mix, first + i)]++;
        assert_near(counts[0], 350, 4);
        assert_near(counts[2], 5, 2);
    }
    mix_release(&mix);
    words_release(&options);
}

/* A request falls due each millisecond, and the turn is told to stop after 50. */
struct server {
    double per_ms;
    int stall_from_ms, stall_to_ms;
    int latency_ms; /* for which each waits, however many there are */
};

static int turn_length_ms(struct server server, double *growth)
{
    struct turn turn = {0};
    turn_begin(&turn, NS_PER_MS);
    double queue = 0;
    for (int ms = 0;; ms++) {
        bool stalls = ms >= server.stall_from_ms && ms < server.stall_to_ms;
        queue = fmax(0, queue + 1 - (stalls ? 0 : server.per_ms));
        int64_t now_ns = (ms + 1) * NS_PER_MS,
                backlog = lround(queue + fmin(ms, server.latency_ms));
        turn.held_ns = ms == 50 ? now_ns : turn.held_ns;
        *growth += (double)turn_observe(&turn, now_ns, backlog);
        if (turn_is_over(&turn, now_ns, backlog))
            return ms;
    }
}

static void a_turn_sees_a_stall_and_its_queue_out(void **state)
{
    double growth = 0;
    assert_int_equal(turn_length_ms((struct server){2}, &growth), 50);
    assert_int_equal(turn_length_ms((struct server){2, .latency_ms = 5}, &growth), 50);
    assert_int_equal(turn_length_ms((struct server){2, 20, 30}, &growth), 50);
    assert_near(turn_length_ms((struct server){2, 40, 240}, &growth), 440, 1);
    assert_near(growth, 0, 0);
}

static void only_a_queue_that_keeps_growing_is_falling_behind(void **state)
{
    double growth = 0;
    turn_length_ms((struct server){2, .latency_ms = 300}, &growth);
    assert_near(growth, 0, 0);
    assert_int_equal(turn_length_ms((struct server){0.9}, &growth), 2050);
    assert_near(growth, 100, 2);
}

static void a_server_is_warm_once_its_requests_are_nearly_as_cheap_as_they_get(void **state)
{
    struct warming warming = {0};
    struct readings readings = {0};
    struct mark mark = {0};
    for (; mark.wall_ns < 60 * NS_PER_SECOND; mark.wall_ns += 50 * NS_PER_MS) {
        if (warming_wants_mark(&warming, mark.wall_ns))
            warming_add(&warming, mark);
        mark.cpu_ns += 50 * NS_PER_MS;
        mark.operations += mark.wall_ns < 20 * NS_PER_SECOND ? 5 : 100;
    }
    warming_add_reading(&warming, &readings);
    assert_near(readings_value(&readings, "warm_seconds"), 20, 1.5);
    assert_near(warming_last_rate(&warming), 2000, 1e-6);
    warming_release(&warming);
    readings_release(&readings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_those_of_the_sorted_durations),
        cmocka_unit_test(any_stretch_of_a_mix_follows_its_weights),
        cmocka_unit_test(a_turn_sees_a_stall_and_its_queue_out),
        cmocka_unit_test(only_a_queue_that_keeps_growing_is_falling_behind),
        cmocka_unit_test(a_server_is_warm_once_its_requests_are_nearly_as_cheap_as_they_get),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
