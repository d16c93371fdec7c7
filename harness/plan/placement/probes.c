#include "plan/placement/probes.h"

#include <math.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/units.h"
#include "plan/placement/machine.h"

#define KB ((int64_t)1024)
#define MB (KB * KB)
#define LEAST_MEMORY_BYTES (256 * MB)
/* Larger blocks take long to link, so the curve has fewer of them. */
#define FINE_CURVE_BYTES (64 * MB)
#define MOST_NODES_FOR_A_MATRIX 4

struct probe {
    const char *group, *kernel;
    int64_t bytes;
    int other_cpu, node; /* each plus 1, so that 0 is none */
    int steps;
    bool is_rate;
};

static int cpu_of(const struct core *core)
{
    return hwloc_bitmap_first(core->cpus);
}

/* Frees the name. */
static json_t *add(json_t *list, const struct core *core, char *name, struct probe probe)
{
    json_t *entry = json_pack(
        "{so ss ss sI s[io*] so? si ss}", "name", document_take_text(name), "group", probe.group,
        "kernel", probe.kernel, "bytes", (json_int_t)probe.bytes, "cpus", cpu_of(core),
        probe.other_cpu ? json_integer(probe.other_cpu - 1) : NULL, "memory_node",
        probe.node ? json_integer(probe.node - 1) : NULL, "steps", probe.steps ? probe.steps : 1,
        "unit", probe.is_rate ? "bytes_per_second" : "seconds");
    json_array_append_new(list, entry);
    return entry;
}

static void add_unavailable(json_t *list, const char *name, const char *group, const char *because)
{
    json_array_append_new(
        list, json_pack("{ss ss ss}", "name", name, "group", group, "unavailable", because));
}

/* Gives a size that no cache holds. */
static int64_t add_latencies(json_t *list, const struct placement *placement)
{
    const struct core *core = placement->cores;
    json_t *machine = placement_describe(placement), *cache;
    int64_t below = 0, most = (int64_t)document_get_number(machine, "memory_bytes") / 8;
    size_t index;
    json_array_foreach (json_object_get(machine, "caches"), index, cache) {
        /* Well clear of this level's size and of the one below. */
        int64_t bytes = (int64_t)document_get_number(cache, "bytes");
        int64_t inside = below ? (int64_t)sqrt((double)below * (double)bytes) : bytes / 2;
        add(list, core, text_format("L%.0f latency", document_get_number(cache, "level")),
            (struct probe){"latency", "chase", inside / KB * KB});
        below = bytes;
    }
    json_decref(machine);
    int64_t beyond = 3 * below > LEAST_MEMORY_BYTES ? 3 * below : LEAST_MEMORY_BYTES;
    beyond = most > 0 && beyond > most ? most : beyond;
    add(list, core, text_copy("memory latency"), (struct probe){"latency", "chase", beyond});
    for (int64_t bytes = 4 * KB; bytes < beyond; bytes *= 2)
        for (int64_t size = bytes; size < 2 * bytes && size < beyond;
             size += bytes < FINE_CURVE_BYTES ? bytes / 2 : bytes)
            add(list, core, text_format("latency in %s", units_bytes((double)size).text),
                (struct probe){"curve", "chase", size});
    return beyond;
}

static void add_bandwidths(json_t *list, const struct placement *placement, int64_t bytes)
{
    const struct core *core = placement->cores;
    struct probe read = {"bandwidth", "read", bytes, .is_rate = true};
    add(list, core, text_copy("read, one core"), read);
    add(list, core, text_copy("copy, one core"),
        (struct probe){"bandwidth", "copy", bytes, .is_rate = true});
    json_t *cpus =
        json_object_get(add(list, core, text_copy("read, a node's cores"), read), "cpus");
    for (int i = 1; i < placement->core_count &&
                    (int)json_array_size(cpus) < placement_cpu_allowance(placement);
         i++)
        if (placement->cores[i].node == core->node)
            json_array_append_new(cpus, json_integer(cpu_of(&placement->cores[i])));
}

static void add_nodes(json_t *list, const struct placement *placement, int64_t bytes)
{
    hwloc_topology_t topology = placement->topology;
    int count = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE), rows = 0;
    if (count < 2)
        add_unavailable(list, "node to node", "numa", "this machine has one NUMA node");
    for (int from = 0; count > 1 && from < count && (!rows || count <= MOST_NODES_FOR_A_MATRIX);
         from++) {
        const struct core *core = placement->cores, *end = core + placement->core_count;
        while (core < end && core->node != from)
            core++;
        rows += core < end;
        for (int to = 0; core < end && to < count; to++) {
            unsigned source =
                hwloc_get_obj_by_type(topology, HWLOC_OBJ_NUMANODE, (unsigned)from)->os_index;
            int node =
                (int)hwloc_get_obj_by_type(topology, HWLOC_OBJ_NUMANODE, (unsigned)to)->os_index;
            add(list, core, text_format("latency, node %u to %d", source, node),
                (struct probe){"numa", "chase", bytes, .node = node + 1});
            add(list, core, text_format("read, node %u to %d", source, node),
                (struct probe){"numa", "read", bytes, .node = node + 1, .is_rate = true});
        }
    }
}

/* One pair of CPUs stands for all that are as far apart. Gives the nearest other core's, or -1. */
static int add_core_pairs(json_t *list, const struct placement *placement)
{
    static const char *const distances[] = {"one core's threads", "cores under one L3",
                                            "cores under different L3s", "cores on different nodes",
                                            "different packages"};
    const struct core *own = placement->cores, *end = own + placement->core_count;
    int nearest = -1;
    for (int distance = 0;
         placement_cpu_allowance(placement) > 1 && distance < (int)COUNT_OF(distances);
         distance++) {
        const struct core *other = own;
        while (other < end && machine_distance(own, other) != distance)
            other++;
        int cpu = other == end   ? -1
                  : other == own ? hwloc_bitmap_next(own->cpus, cpu_of(own))
                                 : cpu_of(other);
        if (cpu >= 0)
            add(list, own, text_format("a line between %s", distances[distance]),
                (struct probe){"sharing", "line", .other_cpu = cpu + 1, .steps = 2});
        nearest = nearest < 0 && distance ? cpu : nearest;
    }
    return nearest;
}

json_t *probes_plan(const struct placement *placement)
{
    static const char *const simple[][2] = {
        {"wall clock read", "wall-clock"},     {"CPU clock read", "cpu-clock"},
        {"system call", "system-call"},        {"signal", "signal"},
        {"malloc and free, system", "malloc"}, {"malloc and free, jemalloc", "jemalloc"},
    };
    const struct core *core = placement->cores;
    json_t *list = json_array();
    int64_t beyond_caches = add_latencies(list, placement);
    add_bandwidths(list, placement, beyond_caches);
    add_nodes(list, placement, beyond_caches);
    int other = add_core_pairs(list, placement);
    if (other < 0)
        add_unavailable(list, "contended lock", "sharing", "only one core can be used");
    else
        add(list, core, text_copy("contended lock"),
            (struct probe){"sharing", "lock", .other_cpu = other + 1});
    add(list, core, text_copy("context switch"),
        (struct probe){"system", "switch", .other_cpu = cpu_of(core) + 1, .steps = 2});
    add(list, core, text_copy("page fault"), (struct probe){"system", "fault", 16 * MB});
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        add(list, core, text_copy(simple[i][0]), (struct probe){"system", simple[i][1]});
    return list;
}
