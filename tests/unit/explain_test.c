/* Made-up launches with a known truth, and recorded ones of tare's agent. */
#include "unit.h"

#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/random.h"
#include "explain/contrast.h"
#include "explain/explain.h"

#define TRIALS 400
#define LAUNCHES 4
#define MOST_FRAMES 200

struct world {
    size_t launches, frames;
    double samples, machine_scatter, frame_scatter, added_share;
};

static double poisson(struct random *random, double mean)
{
    if (mean > 50)
        return round(mean + sqrt(mean) * random_normal(random));
    int count = 0;
    for (double left = mean; (left += log(random_unit(random))) > 0;)
        count++;
    return count;
}

/* Frames follow Zipf's law. Frame 0 is the added one. Gives how many others were named. */
static int try_world(struct random *random, struct world world, struct interval *added)
{
    struct contrast whole = {{world.launches, world.launches}}, frames = whole;
    double harmonic = 0;
    for (size_t frame = 1; frame <= world.frames; frame++)
        harmonic += 1 / (double)frame;
    for (size_t launch = 0; launch < 2 * world.launches; launch++) {
        double speed = exp(world.machine_scatter * random_normal(random));
        for (size_t frame = 0; frame <= world.frames; frame++) {
            double share = frame                      ? 1 / harmonic / (double)frame
                           : launch >= world.launches ? world.added_share
                                                      : 0;
            double samples = poisson(random, world.samples * share * speed *
                                                 exp(world.frame_scatter * random_normal(random)));
            contrast_add(&whole, 0, launch, samples, samples);
            contrast_add(&frames, frame, launch, samples, samples);
        }
    }
    struct interval *shares = contrast_shares(&frames, &whole, 0);
    int named = 0;
    for (size_t frame = 1; frame <= world.frames; frame++)
        named += !isnan(shares[frame].estimate);
    *added = shares[0];
    free(shares);
    contrast_release(&whole);
    contrast_release(&frames);
    return named;
}

static void noise_is_named_in_one_run_of_twenty_at_most(void **state)
{
    const struct world worlds[] = {
        {2, 1, 5000, 0.1},       {2, MOST_FRAMES, 1000},           {2, MOST_FRAMES, 5000, 0.1, 0.1},
        {3, 5, 5000, 0.2, 0.05}, {3, MOST_FRAMES, 1000, 0.2, 0.3}, {4, MOST_FRAMES, 5000, 0, 0.2},
        {8, MOST_FRAMES, 1000},  {8, 20, 5000, 0.1, 0.3},
    };
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        int alarms = 0;
        for (int trial = 0; trial < TRIALS; trial++)
            alarms += try_world(&random, worlds[i], &(struct interval){0}) > 0;
        print_message("world %zu: %d alarms in %d\n", i, alarms, TRIALS);
        assert_in_range(alarms, 0, TRIALS / 20 + 2 * (int)sqrt(TRIALS / 20.0));
    }
}

static void an_added_frame_is_found_and_its_interval_holds(void **state)
{
    struct world world = {LAUNCHES, MOST_FRAMES, 1000, 0.1, 0.1, 0.05};
    struct random random = {2};
    int found = 0, held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct interval added;
        try_world(&random, world, &added);
        found += !isnan(added.estimate);
        held += added.low <= world.added_share && world.added_share <= added.high;
    }
    print_message("found %d, held %d\n", found, held);
    assert_in_range(found, 0.95 * TRIALS, TRIALS);
    assert_in_range(held, 0.95 * found, found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_named_in_one_run_of_twenty_at_most),
        cmocka_unit_test(an_added_frame_is_found_and_its_interval_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
