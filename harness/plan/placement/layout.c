/* The topology as JSON. */
#include "base/document.h"
#include "plan/placement/machine.h"

static json_t *number_of(hwloc_obj_t object)
{
    if (!object)
        return json_null();
    bool is_known_by_os_number = object->type == HWLOC_OBJ_NUMANODE;
    return json_integer(is_known_by_os_number ? object->os_index : object->logical_index);
}

json_t *placement_describe_cpus(hwloc_const_bitmap_t cpus)
{
    json_t *list = json_array();
    for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu))
        json_array_append_new(list, json_integer(cpu));
    return list;
}

/* One entry for each run of cores that share a package, node, L3 cache and kind. */
static json_t *describe_layout(hwloc_topology_t topology)
{
    json_t *groups = json_array(), *last_place = NULL, *cores = NULL;
    int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
    for (hwloc_obj_t core = NULL; (core = hwloc_get_next_obj_by_depth(topology, depth, core));) {
        if (hwloc_bitmap_iszero(core->cpuset))
            continue;
        hwloc_obj_t l3 = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_L3CACHE, core);
        int kind = hwloc_cpukinds_get_by_cpuset(topology, core->cpuset, 0);
        json_t *place =
            json_pack("{so so so so so}", "package",
                      number_of(hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, core)),
                      "node", number_of(machine_node_of(topology, core)), "l3", number_of(l3),
                      "l3_bytes", l3 ? json_integer((json_int_t)l3->attr->cache.size) : json_null(),
                      "kind", kind < 0 ? json_null() : json_integer(kind));
        if (!json_equal(place, last_place)) {
            json_t *group = json_copy(place);
            json_object_set_new(group, "cores", cores = json_array());
            json_array_append_new(groups, group);
        }
        json_array_append_new(cores, placement_describe_cpus(core->cpuset));
        json_decref(last_place);
        last_place = place;
    }
    json_decref(last_place);
    return groups;
}

/* Those of the core that a single thread gets. */
static json_t *describe_caches(const struct placement *placement)
{
    json_t *caches = json_array();
    hwloc_obj_t object =
        placement->core_count
            ? hwloc_get_pu_obj_by_os_index(placement->topology,
                                           (unsigned)hwloc_bitmap_first(placement->cores[0].cpus))
            : NULL;
    for (; object; object = object->parent)
        if (hwloc_obj_type_is_dcache(object->type) && object->attr->cache.size)
            json_array_append_new(caches,
                                  json_pack("{si sI}", "level", (int)object->attr->cache.depth,
                                            "bytes", (json_int_t)object->attr->cache.size));
    return caches;
}

static json_t *describe_nodes(hwloc_topology_t topology)
{
    json_t *nodes = json_array();
    for (hwloc_obj_t node = NULL;
         (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));)
        json_array_append_new(nodes, json_pack("{so sI}", "node", number_of(node), "bytes",
                                               (json_int_t)node->attr->numanode.local_memory));
    return nodes;
}

json_t *placement_describe(const struct placement *placement)
{
    static const struct {
        const char *key;
        hwloc_obj_type_t type;
    } counted[] = {
        {"packages", HWLOC_OBJ_PACKAGE},
        {"numa_nodes", HWLOC_OBJ_NUMANODE},
        {"l3_caches", HWLOC_OBJ_L3CACHE},
        {"cores", HWLOC_OBJ_CORE},
        {"pus", HWLOC_OBJ_PU},
    };
    hwloc_topology_t topology = placement->topology;
    hwloc_obj_t root = hwloc_get_root_obj(topology);
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    json_t *machine =
        json_pack("{so so so so}", "cpu",
                  document_text(hwloc_obj_get_info_by_name(package ? package : root, "CPUModel")),
                  "architecture", document_text(hwloc_obj_get_info_by_name(root, "Architecture")),
                  "os", document_text(hwloc_obj_get_info_by_name(root, "OSName")), "kernel",
                  document_text(hwloc_obj_get_info_by_name(root, "OSRelease")));
    for (size_t i = 0; i < sizeof counted / sizeof *counted; i++)
        json_object_set_new(machine, counted[i].key,
                            json_integer(hwloc_get_nbobjs_by_type(topology, counted[i].type)));
    json_object_update_new(
        machine,
        json_pack("{si si so sI so so so}", "cpu_kinds", hwloc_cpukinds_get_nr(topology, 0),
                  "usable_pus", placement_cpu_count(placement), "usable_cpus",
                  placement_describe_cpus(placement->usable), "memory_bytes",
                  (json_int_t)root->total_memory, "caches", describe_caches(placement), "nodes",
                  describe_nodes(topology), "layout", describe_layout(topology)));
    return machine;
}
