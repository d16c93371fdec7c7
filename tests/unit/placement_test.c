/* Seating on real machines' topologies and on made-up ones, judged by hwloc's own tree. */
#include "unit.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "plan/placement/machine.h"
#include "plan/placement/seating.h"

/* Two sockets, each with two L3 caches of four two-thread cores. CPU numbers run in tree order. */
#define SERVER "package:2 [numa] l3:2 core:4 pu:2"
#define MOST_LANES 3

static struct placement *machine(const char *description)
{
    struct error err;
    setenv("HWLOC_SYNTHETIC", description, 1);
    struct placement *placement = placement_create(&err);
    unsetenv("HWLOC_SYNTHETIC");
    assert_non_null(placement);
    return placement;
}

/* The sides as "A/B", then any CPU of the profiler's and node of memory; or the refusal. */
static void assert_seats(struct placement *placement, const char *name, int cores, bool duet,
                         const char *expected)
{
    struct policy policy;
    struct seating seating;
    struct error err;
    if (!policy_parse(name, &policy, &err) ||
        !seating_plan(placement, (struct seating_request){&policy, cores, duet, 1}, &seating,
                      &err)) {
        assert_contains(err.message, expected);
        return;
    }
    char text[200], *at = text;
    hwloc_bitmap_t sets[] = {seating.sets[0], seating.sets[1], seating.profiler};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (sets[i]) {
            at += sprintf(at, "%s", i == 0 ? "" : i == 1 ? "/" : " P");
            at += hwloc_bitmap_list_snprintf(at, 50, sets[i]);
        }
    if (seating.memory_node >= 0)
        sprintf(at, " M%d", seating.memory_node);
    assert_string_equal(text, expected);
    seating_release(&seating);
}

static void each_policy_gives_what_its_name_says(void **state)
{
    struct placement *server = machine(SERVER);
    assert_seats(server, "auto", 2, true, "28,30/24,26");
    assert_seats(server, "auto", 3, true, "26,28,30/18,20,22");
    assert_seats(server, "auto", 17, false, "0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30-31");
    assert_seats(server, "One_Core", 1, true, "30/28");
    assert_seats(server, "smt", 2, true, "30-31/28-29");
    assert_seats(server, "cross-l3", 2, true, "22,30/20,28");
    assert_seats(server, "cross-numa", 2, true, "14,30/12,28");
    assert_seats(server, "l3 + remote-memory", 1, true, "30/28 M0");
    assert_seats(server, "local-memory", 1, false, "30 M1");
    assert_seats(server, "profiler-sibling", 1, false, "30 P31");
    assert_seats(server, "profiler-far", 1, false, "30 P14");
    assert_seats(server, "cpus:0,2/8-8,10", 2, true, "0,2/8,10");
    placement_destroy(server);
}

static void what_cannot_be_had_says_why(void **state)
{
    struct placement *server = machine(SERVER);
    assert_seats(server, "auto", 5, true, "on one NUMA node");
    assert_seats(server, "l3", 5, false, "under one L3 cache");
    assert_seats(server, "one-core", 2, false, "takes one CPU");
    assert_seats(server, "p-cores", 1, false, "only one kind");
    assert_seats(server, "cpus:0/1", 1, true, "share a core");
    assert_seats(server, "cpus:0/16", 1, true, "NUMA node");
    assert_seats(server, "cpus:0,2/4,8", 2, true, "caches");
    assert_seats(server, "cpus:32", 1, false, "only 0-31");
    assert_seats(server, "cross-numa+local-memory", 2, false, "several NUMA nodes");
    assert_seats(server, "l3+smt", 2, false, "do not go together");
    assert_seats(server, "cros-l3", 2, false, "did you mean \"cross-l3\"");
    const char *const malformed[] = {"cpus:",      "cpus:3-", "cpus:3-1",    "cpus:1,,2",
                                     "cpus:1-2-3", "cpus:1/", "cpus:9999999"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_seats(server, malformed[i], 1, false, "not a list of CPUs");
    placement_restrict(server, server->usable, 1.5);
    assert_seats(server, "auto", 1, true, "a quota of 1.5 CPUs");
    struct error err;
    assert_false(placement_require_real(server, &err));
    placement_destroy(server);
}

static hwloc_obj_t above(const struct placement *placement, int cpu, hwloc_obj_type_t type)
{
    hwloc_obj_t pu = hwloc_get_pu_obj_by_os_index(placement->topology, (unsigned)cpu);
    return hwloc_get_ancestor_obj_by_type(placement->topology, type, pu);
}

static int weight_in(hwloc_const_bitmap_t set, hwloc_obj_t object)
{
    int weight = 0;
    for (int cpu = hwloc_bitmap_first(set); object && cpu >= 0; cpu = hwloc_bitmap_next(set, cpu))
        weight += hwloc_bitmap_isset(object->cpuset, (unsigned)cpu);
    return weight;
}

/* The same for two sets exactly if their CPUs match in kind, cache, sharing and nodes. */
static uint64_t fingerprint(const struct placement *placement, hwloc_const_bitmap_t set)
{
    uint64_t sum = 0;
    for (int cpu = hwloc_bitmap_first(set); cpu >= 0; cpu = hwloc_bitmap_next(set, cpu)) {
        hwloc_obj_t pu = hwloc_get_pu_obj_by_os_index(placement->topology, (unsigned)cpu);
        hwloc_obj_t l2 = above(placement, cpu, HWLOC_OBJ_L2CACHE),
                    l3 = above(placement, cpu, HWLOC_OBJ_L3CACHE);
        const int64_t traits[] = {hwloc_cpukinds_get_by_cpuset(placement->topology, pu->cpuset, 0),
                                  l2 ? (int64_t)l2->attr->cache.size : 0,
                                  l3 ? (int64_t)l3->attr->cache.size : 0,
                                  weight_in(set, l3),
                                  weight_in(set, above(placement, cpu, HWLOC_OBJ_CORE)),
                                  (int64_t)hwloc_bitmap_to_ulong(pu->nodeset)};
        struct random mixer = {0};
        for (size_t i = 0; i < COUNT_OF(traits); i++)
            mixer.state = random_next(&mixer) + (uint64_t)traits[i];
        sum += random_next(&mixer);
    }
    return sum;
}

static bool share(const struct placement *placement, hwloc_const_bitmap_t a, hwloc_const_bitmap_t b,
                  hwloc_obj_type_t type)
{
    for (int cpu = hwloc_bitmap_first(a); cpu >= 0; cpu = hwloc_bitmap_next(a, cpu))
        if (weight_in(b, above(placement, cpu, type)))
            return true;
    return hwloc_bitmap_intersects(a, b);
}

static void check_lane(const struct placement *placement, struct seating_request request,
                       const struct seating *lane)
{
    for (int side = 0; side <= request.duet; side++) {
        hwloc_const_bitmap_t set = lane->sets[side];
        int first = hwloc_bitmap_first(set),
            in_l3 = weight_in(set, above(placement, first, HWLOC_OBJ_L3CACHE));
        assert_int_equal(hwloc_bitmap_weight(set), request.cores);
        assert_true(hwloc_bitmap_isincluded(set, placement->usable));
        assert_true(request.policy->spread != SPREAD_L3 || in_l3 == request.cores);
        assert_true(request.policy->spread != SPREAD_CROSS_L3 || in_l3 < request.cores);
        assert_true(request.policy->spread != SPREAD_SMT ||
                    weight_in(set, above(placement, first, HWLOC_OBJ_CORE)) > 1);
        hwloc_obj_t node =
            hwloc_get_numanode_obj_by_os_index(placement->topology, (unsigned)lane->memory_node);
        if (request.policy->memory != MEMORY_ANY)
            assert_int_equal(weight_in(set, node),
                             request.policy->memory == MEMORY_LOCAL ? request.cores : 0);
    }
    assert_true(hwloc_bitmap_isincluded(lane->harness, placement->usable) &&
                !hwloc_bitmap_iszero(lane->harness));
    if (lane->profiler) {
        assert_true(hwloc_bitmap_isincluded(lane->profiler, placement->usable));
        assert_false(hwloc_bitmap_intersects(lane->profiler, lane->sets[0]));
        assert_int_equal(share(placement, lane->profiler, lane->sets[0], HWLOC_OBJ_CORE),
                         request.policy->profiler == PROFILER_SIBLING);
    }
    if (request.duet) {
        assert_false(share(placement, lane->sets[0], lane->sets[1], HWLOC_OBJ_CORE));
        assert_int_equal(fingerprint(placement, lane->sets[0]),
                         fingerprint(placement, lane->sets[1]));
    }
}

static bool try_at_random(const struct placement *placement, struct random *random)
{
    static const char *const spreads[] = {"auto", "one-core", "smt",
                                          "l3",   "cross-l3", "cross-numa"};
    static const char *const extras[] = {"",
                                         "",
                                         "",
                                         "+local-memory",
                                         "+remote-memory",
                                         "+p-cores",
                                         "+e-cores",
                                         "+profiler-sibling",
                                         "+profiler-far"};
    char name[64];
    snprintf(name, sizeof name, "%s%s", spreads[random_below(random, COUNT_OF(spreads))],
             extras[random_below(random, COUNT_OF(extras))]);
    if (!random_below(random, 6))
        snprintf(name, sizeof name, "cpus:%d/%d", (int)random_below(random, 20),
                 (int)random_below(random, 20));
    struct policy policy;
    struct error why_not = {0};
    assert_true(policy_parse(name, &policy, &why_not));
    int cores = policy_cores(&policy, (int)pow(40, random_unit(random) * random_unit(random)));
    struct seating_request request = {
        &policy, cores, random_below(random, 2),
        random_below(random, 3) ? 1 : 2 + (int)random_below(random, MOST_LANES - 1)};
    struct seating lanes[MOST_LANES];
    if (!seating_plan(placement, request, lanes, &why_not)) {
        assert_true(strlen(why_not.message) > 15);
        return false;
    }
    for (int i = request.lanes - 1; i >= 0; i--) {
        check_lane(placement, request, &lanes[i]);
        for (int k = 0; k < i; k++)
            assert_false(
                share(placement, lanes[i].sets[request.duet], lanes[k].sets[0], HWLOC_OBJ_L3CACHE));
        seating_release(&lanes[i]);
    }
    return true;
}

/* Then again, as a cpuset takes more and more CPUs away. Also destroys it. */
static void try_many(struct placement *placement, struct random *random)
{
    int seated = 0;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 200; i++)
            seated += try_at_random(placement, random);
        hwloc_bitmap_t kept = hwloc_bitmap_dup(placement->usable);
        for (int cpu = hwloc_bitmap_first(kept); (cpu = hwloc_bitmap_next(kept, cpu)) >= 0;)
            if (!random_below(random, 4))
                hwloc_bitmap_clr(kept, (unsigned)cpu);
        placement_restrict(placement, kept, INFINITY);
        hwloc_bitmap_free(kept);
    }
    assert_true(seated > 5);
    placement_destroy(placement);
}

static void made_up_machines_give_like_sides_or_a_reason(void **state)
{
    struct random random = {1};
    for (int i = 0; i < 25; i++) {
        char description[100];
        snprintf(description, sizeof description, "package:%d group:%d [numa] l3:%d core:%d pu:%d",
                 1 + (int)random_below(&random, 3), 1 + (int)random_below(&random, 2),
                 1 + (int)random_below(&random, 3), 1 + (int)random_below(&random, 7),
                 1 << random_below(&random, 3));
        try_many(machine(description), &random);
    }
}

static void real_machines_give_like_sides_or_a_reason(void **state)
{
    glob_t found;
    if (glob("../shared/corpus/topologies/*.xml", 0, NULL, &found) != 0) {
        print_message("# the public topologies are not beside the project\n");
        skip();
    }
    struct random random = {2};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct error err;
        struct placement *placement = placement_load(found.gl_pathv[i], &err);
        assert_non_null(placement);
        try_many(placement, &random);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_policy_gives_what_its_name_says),
        cmocka_unit_test(what_cannot_be_had_says_why),
        cmocka_unit_test(made_up_machines_give_like_sides_or_a_reason),
        cmocka_unit_test(real_machines_give_like_sides_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
