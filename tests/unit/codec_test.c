#include "unit.h"

#include "base/document.h"
#include "base/random.h"
#include "model/round.h"

static json_t *random_round(struct random *random)
{
    struct round round = {0};
    codec_blank(&round_shape, &round);
    round.log_ratio = random_normal(random);
    round.first = (enum side)random_below(random, SIDE_COUNT);
    round.settled = (enum maybe)random_below(random, 3);
    for (struct launch_record *side = round.sides; side < round.sides + SIDE_COUNT; side++) {
        side->requests = random_below(random, 2) ? (double)random_below(random, 1000) : NAN;
        readings_set(&side->readings, "known", random_normal(random));
        readings_set_unavailable(&side->readings, "unknown", "nobody looked");
        for (uint64_t i = random_below(random, 3); i > 0; i--)
            words_add(&side->detail.warmup, "0.1 5");
    }
    json_t *written = codec_write(&round_shape, &round);
    codec_release(&round_shape, &round);
    return written;
}

static void what_is_written_reads_back_the_same(void **state)
{
    struct random random = {1};
    for (int i = 0; i < 200; i++) {
        json_t *written = random_round(&random);
        struct round round = {0};
        assert_true(codec_read(&round_shape, written, &round, &(struct error){0}));
        json_t *again = codec_write(&round_shape, &round);
        assert_true(json_equal(written, again));
        assert_true(isnan(round.added_cpu_cores));
        codec_release(&round_shape, &round);
        json_decref(written);
        json_decref(again);
    }
}

static void expect_refusal(const char *key, json_t *value, const char *message)
{
    json_t *written = random_round(&(struct random){2});
    json_t *side = json_object_get(written, "profiled");
    json_object_del(side, key);
    json_object_set_new(side, key, value);
    struct round round = {0};
    struct error err;
    assert_false(codec_read(&round_shape, written, &round, &err));
    assert_string_equal(err.message, message);
    codec_release(&round_shape, &round);
    json_decref(written);
}

static void a_missing_or_mistyped_field_is_named(void **state)
{
    expect_refusal("operations", NULL, "\"profiled\": \"operations\" is missing");
    expect_refusal("operations", json_string("3"),
                   "\"profiled\": \"operations\": it has the wrong type of value");
    expect_refusal("samples", json_pack("[{}]"),
                   "\"profiled\": \"samples\": \"seconds\" is missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back_the_same),
        cmocka_unit_test(a_missing_or_mistyped_field_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
