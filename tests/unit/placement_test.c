/* Seating on machines that hwloc makes up from a description. */
#include "unit.h"

#include <stdlib.h>

#include "placement/placement.h"

/* Two sockets, each with two L3 caches of four two-thread cores. CPU numbers run in tree order. */
#define SERVER "package:2 [numa] l3:2 core:4 pu:2"
#define CPUS_PER_L3 8
#define CPUS_PER_NODE 16

static struct placement *machine(const char *description)
{
    struct error err;
    setenv("HWLOC_SYNTHETIC", description, 1);
    struct placement *placement = placement_create(&err);
    assert_non_null(placement);
    return placement;
}

static bool lies_in_one_group(hwloc_const_bitmap_t cpus, int group_size)
{
    return hwloc_bitmap_first(cpus) / group_size == hwloc_bitmap_last(cpus) / group_size;
}

static bool holds_siblings(hwloc_const_bitmap_t cpus)
{
    for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu))
        if (hwloc_bitmap_isset(cpus, (unsigned)cpu ^ 1))
            return true;
    return false;
}

static void a_duet_gets_whole_cores_close_together(void **state)
{
    struct placement *placement = machine(SERVER);
    hwloc_bitmap_t both = hwloc_bitmap_alloc();
    for (int cores = 1; cores <= 4; cores++) {
        struct seating seating;
        struct error why_not;
        assert_true(placement_seat_duet(placement, cores, &seating, &why_not));
        hwloc_bitmap_or(both, seating.sets[0], seating.sets[1]);
        assert_int_equal(hwloc_bitmap_weight(seating.sets[0]), cores);
        assert_int_equal(hwloc_bitmap_weight(both), 2 * cores);
        assert_true(lies_in_one_group(both, cores <= 2 ? CPUS_PER_L3 : CPUS_PER_NODE));
        assert_false(hwloc_bitmap_intersects(both, seating.harness));
        hwloc_bitmap_or(both, both, seating.harness);
        assert_false(holds_siblings(both));
        seating_release(&seating);
    }
    hwloc_bitmap_free(both);
    placement_destroy(placement);
}

static void assert_no_duet(const char *description, int cores, const char *reason)
{
    struct placement *placement = machine(description);
    struct seating seating = {0};
    struct error why_not;
    assert_false(placement_seat_duet(placement, cores, &seating, &why_not));
    assert_contains(why_not.message, reason);
    placement_destroy(placement);
}

static void a_duet_that_does_not_fit_says_why(void **state)
{
    assert_no_duet(SERVER, 5, "on one NUMA node");
    assert_no_duet("package:1 core:1 pu:2", 1, "2 whole cores and 1 is usable");
}

static void a_lone_side_takes_second_threads_last(void **state)
{
    struct placement *placement = machine(SERVER);
    for (int cores = 1; cores <= placement_cpu_count(placement); cores++) {
        struct seating seating;
        placement_seat_alone(placement, cores, &seating);
        assert_int_equal(hwloc_bitmap_weight(seating.sets[0]), cores);
        assert_int_equal(holds_siblings(seating.sets[0]), cores > 16);
        seating_release(&seating);
    }
    placement_destroy(placement);
}

static void a_made_up_machine_is_refused_for_measuring(void **state)
{
    struct placement *placement = machine(SERVER);
    struct error err;
    assert_false(placement_require_real(placement, &err));
    assert_contains(err.message, "HWLOC_SYNTHETIC");
    placement_destroy(placement);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duet_gets_whole_cores_close_together),
        cmocka_unit_test(a_duet_that_does_not_fit_says_why),
        cmocka_unit_test(a_lone_side_takes_second_threads_last),
        cmocka_unit_test(a_made_up_machine_is_refused_for_measuring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
