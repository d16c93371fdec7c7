#include "plan/placement/placement.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/facts.h"
#include "plan/placement/machine.h"

static void release_cores(struct placement *placement)
{
    for (int i = 0; i < placement->core_count; i++)
        hwloc_bitmap_free(placement->cores[i].cpus);
    free(placement->cores);
    placement->core_count = placement->class_count = 0;
}

void placement_restrict(struct placement *placement, hwloc_const_bitmap_t cpus, double quota_cpus)
{
    release_cores(placement);
    hwloc_bitmap_and(placement->usable, placement->usable, cpus);
    placement->quota_cpus = quota_cpus;
    machine_list_cores(placement);
}

/* After a file that it cannot read, hwloc would go on to load the real machine. */
static struct placement *load(const char *xml_path)
{
    struct placement *placement = memory_new(1, sizeof *placement);
    if (hwloc_topology_init(&placement->topology) != 0 ||
        (xml_path && hwloc_topology_set_xml(placement->topology, xml_path) != 0) ||
        hwloc_topology_load(placement->topology) != 0) {
        placement_destroy(placement);
        return NULL;
    }
    placement->usable = hwloc_bitmap_dup(hwloc_topology_get_allowed_cpuset(placement->topology));
    placement_restrict(placement, placement->usable, INFINITY);
    return placement;
}

struct placement *placement_create(struct error *err)
{
    struct placement *placement = load(NULL);
    if (!placement) {
        error_set(err, "hwloc cannot read this machine's topology: %m");
        return NULL;
    }
    /* hwloc honours a cpuset, but not the affinity that taskset or a scheduler gave us. */
    hwloc_bitmap_t inherited = hwloc_bitmap_alloc();
    if (hwloc_topology_is_thissystem(placement->topology) &&
        hwloc_get_cpubind(placement->topology, inherited, HWLOC_CPUBIND_THREAD) == 0)
        placement_restrict(placement, inherited, facts_quota_cpus(""));
    hwloc_bitmap_free(inherited);
    return placement;
}

struct placement *placement_load(const char *xml_path, struct error *err)
{
    if (access(xml_path, R_OK) != 0) {
        error_input(err, "cannot read %s: %m", xml_path);
        return NULL;
    }
    struct placement *placement = load(xml_path);
    if (!placement)
        error_input(err,
                    "%s is not a topology that hwloc %d.%d can read; save it with lstopo --of "
                    "xml, adding --export-xml-flags v2 from hwloc 3 on",
                    xml_path, HWLOC_VERSION_MAJOR, HWLOC_VERSION_MINOR);
    return placement;
}

void placement_destroy(struct placement *placement)
{
    if (!placement)
        return;
    release_cores(placement);
    if (placement->topology)
        hwloc_topology_destroy(placement->topology);
    hwloc_bitmap_free(placement->usable);
    free(placement);
}

int placement_cpu_count(const struct placement *placement)
{
    return hwloc_bitmap_weight(placement->usable);
}

int placement_cpu_allowance(const struct placement *placement)
{
    return (int)fmax(1, fmin(placement_cpu_count(placement), placement->quota_cpus));
}

void placement_unbind_self(const struct placement *placement)
{
    placement_bind_process(placement, getpid(), placement->usable, &(struct error){0});
}

bool placement_require_real(const struct placement *placement, struct error *err)
{
    return hwloc_topology_is_thissystem(placement->topology) ||
           error_set(err, "hwloc describes another machine, so pinning would do nothing; unset "
                          "HWLOC_XMLFILE, HWLOC_SYNTHETIC and HWLOC_THISSYSTEM");
}

/* Binds the caller's memory, and so that of the children that it starts, to the node with this OS
 * number, and reads that back. -1 undoes it. */
static bool placement_bind_memory(const struct placement *placement, int node, struct error *err)
{
    hwloc_topology_t topology = placement->topology;
    /* All memory is then local, and the kernel may have no call for it. */
    if (hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE) == 1 &&
        !hwloc_topology_get_support(topology)->membind->set_thisthread_membind)
        return true;
    const int flags = HWLOC_MEMBIND_BYNODESET | HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_STRICT;
    hwloc_bitmap_t nodes = hwloc_bitmap_dup(hwloc_topology_get_allowed_nodeset(topology));
    if (node >= 0)
        hwloc_bitmap_only(nodes, (unsigned)node);
    hwloc_membind_policy_t policy = node < 0 ? HWLOC_MEMBIND_DEFAULT : HWLOC_MEMBIND_BIND;
    bool ok = hwloc_set_membind(topology, nodes, policy, flags) == 0 &&
              hwloc_get_membind(topology, nodes, &policy, flags) == 0 &&
              (node < 0 || (policy == HWLOC_MEMBIND_BIND && hwloc_bitmap_first(nodes) == node));
    if (!ok)
        error_set(err,
                  "cannot bind memory to NUMA node %d: %m; a container must allow set_mempolicy",
                  node);
    hwloc_bitmap_free(nodes);
    return ok;
}

bool placement_lend_memory(const struct placement *placement, int node, struct error *err)
{
    return node < 0 || placement_bind_memory(placement, node, err);
}

void placement_take_back_memory(const struct placement *placement, int node)
{
    if (node >= 0)
        placement_bind_memory(placement, -1, &(struct error){0});
}
