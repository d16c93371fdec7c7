#include "placement/placement.h"

#include <hwloc/linux.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"

struct placement {
    hwloc_topology_t topology;
    hwloc_bitmap_t usable;
};

struct placement *placement_create(struct error *err)
{
    struct placement *placement = memory_new(1, sizeof *placement);
    if (hwloc_topology_init(&placement->topology) != 0 ||
        hwloc_topology_load(placement->topology) != 0) {
        error_set(err, "hwloc cannot read this machine's topology: %m");
        placement_destroy(placement);
        return NULL;
    }
    hwloc_topology_t topology = placement->topology;
    placement->usable = hwloc_bitmap_dup(hwloc_topology_get_allowed_cpuset(topology));
    /* hwloc honours a cgroup, but not the affinity that taskset or a scheduler gave us. */
    hwloc_bitmap_t inherited = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(topology, inherited, HWLOC_CPUBIND_THREAD) == 0)
        hwloc_bitmap_and(placement->usable, placement->usable, inherited);
    hwloc_bitmap_free(inherited);
    return placement;
}

void placement_destroy(struct placement *placement)
{
    if (!placement)
        return;
    if (placement->topology)
        hwloc_topology_destroy(placement->topology);
    hwloc_bitmap_free(placement->usable);
    free(placement);
}

json_t *placement_describe(const struct placement *placement)
{
    hwloc_topology_t topology = placement->topology;
    hwloc_obj_t root = hwloc_get_root_obj(topology);
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    return json_pack(
        "{so so so so si si si si si si sI}", "cpu",
        document_text(hwloc_obj_get_info_by_name(package ? package : root, "CPUModel")),
        "architecture", document_text(hwloc_obj_get_info_by_name(root, "Architecture")), "os",
        document_text(hwloc_obj_get_info_by_name(root, "OSName")), "kernel",
        document_text(hwloc_obj_get_info_by_name(root, "OSRelease")), "packages",
        hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE), "numa_nodes",
        hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE), "l3_caches",
        hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_L3CACHE), "cores",
        hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE), "pus",
        hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU), "usable_pus",
        placement_cpu_count(placement), "memory_bytes", (json_int_t)root->total_memory);
}

int placement_cpu_count(const struct placement *placement)
{
    return hwloc_bitmap_weight(placement->usable);
}

/* One usable CPU of each core. The caller frees it. */
static hwloc_bitmap_t one_cpu_per_core(const struct placement *placement)
{
    hwloc_bitmap_t cpus = hwloc_bitmap_dup(placement->usable);
    hwloc_bitmap_singlify_per_core(placement->topology, cpus, 0);
    return cpus;
}

/* Moves CPUs from the pool until the set holds `count`. It takes the highest, since the lowest
 * serves most interrupts. */
static void fill_from(hwloc_bitmap_t set, hwloc_bitmap_t pool, int count)
{
    for (int cpu; hwloc_bitmap_weight(set) < count && (cpu = hwloc_bitmap_last(pool)) >= 0;) {
        hwloc_bitmap_set(set, (unsigned)cpu);
        hwloc_bitmap_clr(pool, (unsigned)cpu);
    }
}

static bool find_within(const struct placement *placement, hwloc_obj_type_t type,
                        hwloc_const_bitmap_t cpus, int count, hwloc_bitmap_t found)
{
    hwloc_topology_t topology = placement->topology;
    for (hwloc_obj_t domain = NULL; (domain = hwloc_get_next_obj_by_type(topology, type, domain));)
        for (hwloc_obj_t node = NULL;
             (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));) {
            hwloc_bitmap_and(found, cpus, domain->cpuset);
            hwloc_bitmap_and(found, found, node->cpuset);
            if (hwloc_bitmap_weight(found) >= count)
                return true;
        }
    return false;
}

/* At least `count` interchangeable cores, of the fastest kind that has so many. */
static bool find_equivalent_cores(const struct placement *placement, int count,
                                  hwloc_bitmap_t found)
{
    hwloc_bitmap_t cores = one_cpu_per_core(placement), of_kind = hwloc_bitmap_alloc_full();
    int kinds = hwloc_cpukinds_get_nr(placement->topology, 0);
    bool ok = false;
    for (int kind = kinds > 0 ? kinds - 1 : 0; kind >= 0 && !ok; kind--) {
        if (kinds > 0)
            hwloc_cpukinds_get_info(placement->topology, (unsigned)kind, of_kind, NULL, NULL, NULL,
                                    0);
        hwloc_bitmap_and(of_kind, of_kind, cores);
        ok = find_within(placement, HWLOC_OBJ_L3CACHE, of_kind, count, found) ||
             find_within(placement, HWLOC_OBJ_MACHINE, of_kind, count, found);
    }
    hwloc_bitmap_free(cores);
    hwloc_bitmap_free(of_kind);
    return ok;
}

static void seat_harness(const struct placement *placement, struct seating *seating)
{
    hwloc_bitmap_t spare = one_cpu_per_core(placement);
    hwloc_bitmap_andnot(spare, spare, seating->sets[0]);
    if (seating->sets[1])
        hwloc_bitmap_andnot(spare, spare, seating->sets[1]);
    seating->harness = hwloc_bitmap_dup(hwloc_bitmap_iszero(spare) ? seating->sets[0] : spare);
    hwloc_bitmap_free(spare);
}

bool placement_seat_duet(const struct placement *placement, int cores, struct seating *out,
                         struct error *why_not)
{
    hwloc_bitmap_t pool = hwloc_bitmap_alloc();
    bool ok = find_equivalent_cores(placement, 2 * cores, pool);
    if (ok) {
        for (int side = 0; side < 2; side++) {
            out->sets[side] = hwloc_bitmap_alloc();
            fill_from(out->sets[side], pool, cores);
        }
        seat_harness(placement, out);
    } else {
        hwloc_bitmap_t all = one_cpu_per_core(placement);
        int usable = hwloc_bitmap_weight(all);
        if (usable < 2 * cores)
            error_input(why_not, "a duet needs %d whole cores and %d %s usable", 2 * cores, usable,
                        usable == 1 ? "is" : "are");
        else
            error_input(why_not, "a duet needs %d cores of one kind on one NUMA node", 2 * cores);
        hwloc_bitmap_free(all);
    }
    hwloc_bitmap_free(pool);
    return ok;
}

void placement_seat_alone(const struct placement *placement, int cores, struct seating *out)
{
    *out = (struct seating){.sets = {hwloc_bitmap_alloc()}};
    hwloc_bitmap_t pools[] = {hwloc_bitmap_alloc(), one_cpu_per_core(placement),
                              hwloc_bitmap_dup(placement->usable)};
    if (!find_equivalent_cores(placement, cores, pools[0]))
        hwloc_bitmap_zero(pools[0]);
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        fill_from(out->sets[0], pools[i], cores);
        hwloc_bitmap_free(pools[i]);
    }
    seat_harness(placement, out);
}

void seating_release(struct seating *seating)
{
    hwloc_bitmap_free(seating->sets[0]);
    hwloc_bitmap_free(seating->sets[1]);
    hwloc_bitmap_free(seating->harness);
    *seating = (struct seating){0};
}

bool placement_require_real(const struct placement *placement, struct error *err)
{
    return hwloc_topology_is_thissystem(placement->topology) ||
           error_set(err, "hwloc describes another machine, so pinning would do nothing; unset "
                          "HWLOC_XMLFILE, HWLOC_SYNTHETIC and HWLOC_THISSYSTEM");
}

bool placement_is_bound(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set)
{
    hwloc_bitmap_t actual = hwloc_bitmap_alloc();
    bool bound =
        hwloc_get_proc_cpubind(placement->topology, pid, actual, HWLOC_CPUBIND_STRICT) == 0 &&
        hwloc_bitmap_isequal(actual, set);
    hwloc_bitmap_free(actual);
    return bound;
}

bool placement_bind_process(const struct placement *placement, pid_t pid, hwloc_const_bitmap_t set,
                            struct error *err)
{
    bool accepted = hwloc_set_proc_cpubind(placement->topology, pid, set, 0) == 0;
    if (accepted && placement_is_bound(placement, pid, set))
        return true;
    char cpus[256];
    hwloc_bitmap_list_snprintf(cpus, sizeof cpus, set);
    if (!accepted)
        return error_set(err, "cannot pin process %d to CPUs %s: %m", pid, cpus);
    return error_set(err,
                     "process %d was pinned to CPUs %s but reads back otherwise; does something "
                     "else set its affinity?",
                     pid, cpus);
}

bool placement_move_thread(const struct placement *placement, pid_t thread,
                           hwloc_const_bitmap_t set)
{
    return hwloc_linux_set_tid_cpubind(placement->topology, thread, set) == 0;
}
