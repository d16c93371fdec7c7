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
        {3, 1, 5000, 0.1},       {3, MOST_FRAMES, 1000},           {3, MOST_FRAMES, 5000, 0.1, 0.1},
        {3, 5, 5000, 0.2, 0.05}, {3, MOST_FRAMES, 1000, 0.2, 0.3}, {4, MOST_FRAMES, 5000, 0, 0.2},
        {8, MOST_FRAMES, 1000},  {8, 20, 5000, 0.1, 0.3},
    };
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        int alarms = 0;
        for (int trial = 0; trial < TRIALS; trial++)
            alarms += try_world(&random, worlds[i], &(struct interval){0}) > 0;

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

    assert_in_range(found, 0.95 * TRIALS, TRIALS);
    assert_in_range(held, 0.95 * found, found);
}

/* The h2 workload on JDK 17, sampled every 4 ms. "none" is the baseline again. In "woven", a Java
 * agent has put a call of acme.Agent.audit into each commit, which computes with BigInteger and
 * times itself by its thread's CPU clock. The kernel gave each process's CPU time. */
struct recorded {
    struct explain_launch launches[LAUNCHES];
    struct words paths;
    double process_ns, woven_ns; /* per operation */
};

static struct recorded recorded(const char *arm)
{
    char line[200];
    FILE *table = fopen(TESTS_FOLDER "/snapshot/h2/launches.tsv", "re");
    assert_non_null(table);
    struct recorded found = {0};
    while (fgets(line, sizeof line, table)) {
        char *rest = line, *name = strsep(&rest, "\t");
        if (strncmp(name, arm, strlen(arm)) != 0)
            continue;
        struct explain_launch *launch = &found.launches[found.paths.count];
        words_take(&found.paths, text_format("%s/snapshot/h2/%s.tare.xz", TESTS_FOLDER, name));
        launch->path = found.paths.items[found.paths.count - 1];
        launch->from_epoch_ns = strtoll(rest, &rest, 10);
        launch->to_epoch_ns = strtoll(rest, &rest, 10);
        launch->operations = strtod(rest, &rest);
        found.process_ns += strtod(rest, &rest) / launch->operations / LAUNCHES;
        found.woven_ns += strtod(rest, &rest) / launch->operations / LAUNCHES;
    }
    fclose(table);
    assert_int_equal(found.paths.count, LAUNCHES);
    return found;
}

static json_t *explain(struct recorded baseline, struct recorded other, size_t count,
                       struct error *err)
{
    json_t *found = explain_difference((struct explain_arm){baseline.launches, count},
                                       (struct explain_arm){other.launches, count}, err);
    words_release(&baseline.paths);
    words_release(&other.paths);
    return found;
}

static void assert_only(const json_t *list, const char *key, const char *name, double truth)
{
    assert_int_equal(json_array_size(list), 1);
    assert_string_equal(document_get_text(json_array_get(list, 0), key), name);
    struct interval share = interval_from_json(json_object_get(json_array_get(list, 0), "share"));
    assert_near(share.estimate, truth, fabs(truth) / 10);
    assert_true(share.low < truth && truth < share.high);
}

static void a_woven_method_is_named_and_not_its_callers_or_callees(void **state)
{
    struct recorded baseline = recorded("baseline"), woven = recorded("woven");
    double truth = woven.woven_ns / baseline.process_ns, roots = 0;
    json_t *found = explain(baseline, woven, LAUNCHES, &(struct error){0}), *node;
    assert_only(json_object_get(found, "explanation"), "frame", "acme.Agent.audit", truth);
    assert_only(json_object_get(found, "explanation_by_package"), "package", "acme", truth);
    size_t i;
    const char *caller = "", *callers[256] = {0};
    json_array_foreach (json_object_get(found, "explanation_flame"), i, node) {
        int depth = (int)document_get_number(node, "depth");
        callers[depth + 1] = document_get_text(node, "frame");
        roots += depth ? 0 : document_get_number(node, "baseline");
        if (document_text_is(node, "frame", "acme.Agent.audit") &&
            json_is_object(json_object_get(node, "share")))
            caller = callers[depth];
    }
    assert_string_equal(caller, "org.h2.jdbc.JdbcConnection.commit");
    assert_near(roots, 1, 0.02);
    json_decref(found);
}

static void a_removed_method_is_a_saving(void **state)
{
    struct recorded woven = recorded("woven");
    double truth = -woven.woven_ns / woven.process_ns;
    json_t *found = explain(woven, recorded("baseline"), LAUNCHES, &(struct error){0});
    assert_only(json_object_get(found, "explanation"), "frame", "acme.Agent.audit", truth);
    json_decref(found);
}

static void none_names_nothing(void **state)
{
    json_t *found = explain(recorded("baseline"), recorded("none"), LAUNCHES, &(struct error){0}),
           *node;
    assert_non_null(found);
    assert_int_equal(json_array_size(json_object_get(found, "explanation")), 0);
    assert_int_equal(json_array_size(json_object_get(found, "explanation_by_package")), 0);
    size_t i;
    json_array_foreach (json_object_get(found, "explanation_flame"), i, node)
        assert_true(json_is_null(json_object_get(node, "share")));
    json_decref(found);
}

static void too_little_is_an_error_and_no_empty_list(void **state)
{
    struct error err;
    assert_null(
        explain(recorded("baseline"), recorded("woven"), EXPLAIN_FEWEST_LAUNCHES - 1, &err));
    assert_contains(err.message, "launches of each arm");
    struct recorded woven = recorded("woven");
    woven.launches[1].to_epoch_ns = woven.launches[1].from_epoch_ns;
    assert_null(explain(recorded("baseline"), woven, LAUNCHES, &err));
    assert_contains(err.message, "no CPU sample in its window");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_named_in_one_run_of_twenty_at_most),
        cmocka_unit_test(an_added_frame_is_found_and_its_interval_holds),
        cmocka_unit_test(a_woven_method_is_named_and_not_its_callers_or_callees),
        cmocka_unit_test(a_removed_method_is_a_saving),
        cmocka_unit_test(none_names_nothing),
        cmocka_unit_test(too_little_is_an_error_and_no_empty_list),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
