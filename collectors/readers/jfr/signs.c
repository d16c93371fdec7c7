#include "collectors/readers/jfr/signs.h"

#include <stdlib.h>

#include "base/units.h"

#define LONGEST_NS (1LL << 60)
#define SMALLEST_HUMONGOUS_BYTES (512 << 10)

int64_t jfr_span_ns(struct jfr_value event, const char *field)
{
    int64_t ns;
    return jfr_nanoseconds(jfr_get(event, field), &ns) && ns > 0 && ns < LONGEST_NS ? ns : 0;
}

struct gc_time jfr_start_time(struct jfr_value event, int64_t plus_ns)
{
    int64_t ns;
    bool known =
        jfr_nanoseconds(jfr_get(event, "startTime"), &ns) && ns >= 0 && ns < 4 * LONGEST_NS;
    return (struct gc_time){GC_UNKNOWN, known ? ns + plus_ns : GC_UNKNOWN};
}

static struct gc_sign sign_of(enum gc_sign_kind kind, struct jfr_value event)
{
    int64_t ns = jfr_span_ns(event, "duration");
    return gc_sign_of(kind, jfr_start_time(event, ns), ns, 0);
}

static void close_stop(struct jfr_signs *signs)
{
    signs->stop.name = signs->operation;
    if (signs->stop_is_open)
        diagnosis_add_sign(signs->diagnosis, &signs->stop);
    free(signs->operation);
    signs->operation = NULL;
    signs->stop_is_open = false;
}

/* One thread writes all the parts of a safepoint, so they come together. */
static int64_t add_to_stop(struct jfr_signs *signs, struct jfr_value event)
{
    struct gc_sign part = sign_of(GC_STOP, event);
    int64_t id = jfr_integer(jfr_get(event, "safepointId"));
    if (signs->stop_is_open && id == signs->stop_id && signs->stop.duration_ns < LONGEST_NS) {
        signs->stop.duration_ns += part.duration_ns;
        signs->stop.end = part.end;
    } else {
        close_stop(signs);
        signs->stop_is_open = true;
        signs->stop_id = id;
        signs->stop = part;
    }
    return part.duration_ns;
}

static void read_safepoint_begin(struct jfr_signs *signs, struct jfr_value event)
{
    int64_t ns = add_to_stop(signs, event);
    signs->stop.reach_ns = ns;
    signs->saw_short_stop |= ns < NS_PER_MS;
}

static void read_safepoint_end(struct jfr_signs *signs, struct jfr_value event)
{
    add_to_stop(signs, event);
}

static void read_operation(struct jfr_signs *signs, struct jfr_value event)
{
    if (!jfr_integer(jfr_get(event, "safepoint")))
        return;
    add_to_stop(signs, event);
    if (!signs->operation)
        signs->operation = jfr_name(jfr_get(event, "operation"));
}

static void read_stall(struct jfr_signs *signs, struct jfr_value event)
{
    struct gc_sign sign = sign_of(GC_STALL, event);
    diagnosis_add_sign(signs->diagnosis, &sign);
}

static void read_phase(struct jfr_signs *signs, struct jfr_value event)
{
    if (jfr_span_ns(event, "duration") < GC_NOTABLE_NS)
        return;
    char *name = jfr_name(jfr_get(event, "name"));
    struct gc_sign sign = sign_of(GC_PHASE, event);
    sign.name = name;
    diagnosis_add_sign(signs->diagnosis, &sign);
    free(name);
}

static void read_cpu_time(struct jfr_signs *signs, struct jfr_value event)
{
    int64_t real_ns = jfr_span_ns(event, "realTime");
    if (real_ns >= GC_NOTABLE_NS)
        diagnosis_add_sign(signs->diagnosis,
                           &(struct gc_sign){GC_PAUSE_CPU, jfr_start_time(event, 0),
                                             .duration_ns = real_ns,
                                             .user_ns = jfr_span_ns(event, "userTime"),
                                             .system_ns = jfr_span_ns(event, "systemTime")});
}

static void read_classes(struct jfr_signs *signs, struct jfr_value event)
{
    diagnosis_add_sign(
        signs->diagnosis,
        &(struct gc_sign){GC_CLASSES, jfr_start_time(event, 0),
                          .amount = (double)jfr_integer(jfr_get(event, "loadedClassCount"))});
}

static void read_full_code_cache(struct jfr_signs *signs, struct jfr_value event)
{
    diagnosis_add_sign(signs->diagnosis,
                       &(struct gc_sign){GC_CODE_CACHE_FULL, jfr_start_time(event, 0)});
}

static void read_full_metaspace(struct jfr_signs *signs, struct jfr_value event)
{
    diagnosis_add_sign(
        signs->diagnosis,
        &(struct gc_sign){GC_OUT_OF_MEMORY, jfr_start_time(event, 0), .name = "Metaspace"});
}

static void read_flag(struct jfr_signs *signs, struct jfr_value event)
{
    char *name = signs->region_bytes ? NULL : jfr_name(jfr_get(event, "name"));
    if (name && strcmp(name, "G1HeapRegionSize") == 0)
        signs->region_bytes = jfr_integer(jfr_get(event, "value"));
    free(name);
}

static void add_object(struct jfr_signs *signs, int64_t bytes)
{
    if (bytes < SMALLEST_HUMONGOUS_BYTES)
        return;
    signs->large_objects =
        memory_grow(signs->large_objects, signs->large_object_count, sizeof *signs->large_objects);
    signs->large_objects[signs->large_object_count++] = (double)bytes;
}

static void read_outside_tlab(struct jfr_signs *signs, struct jfr_value event)
{
    add_object(signs, jfr_integer(jfr_get(event, "allocationSize")));
}

static void read_requiring_gc(struct jfr_signs *signs, struct jfr_value event)
{
    add_object(signs, jfr_integer(jfr_get(event, "size")));
}

jfr_sign_reader *jfr_sign_reader_for(const char *type_name)
{
    static const struct {
        const char *event;
        jfr_sign_reader *read;
    } readers[] = {
        {"jdk.SafepointBegin", read_safepoint_begin},
        {"jdk.SafepointEnd", read_safepoint_end},
        {"jdk.ExecuteVMOperation", read_operation},
        {"jdk.ZAllocationStall", read_stall},
        {"jdk.GCPhasePauseLevel1", read_phase},
        {"jdk.GCCPUTime", read_cpu_time},
        {"jdk.ClassLoadingStatistics", read_classes},
        {"jdk.CodeCacheFull", read_full_code_cache},
        {"jdk.MetaspaceOOM", read_full_metaspace},
        {"jdk.UnsignedLongFlag", read_flag},
        {"jdk.ObjectAllocationOutsideTLAB", read_outside_tlab},
        {"jdk.AllocationRequiringGC", read_requiring_gc},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (type_name[4] == readers[i].event[4] && strcmp(type_name, readers[i].event) == 0)
            return readers[i].read;
    return NULL;
}

/* With a nearly full heap, there can be one of these for every object. */
void jfr_signs_sift(struct jfr_type *type)
{
    if (!type->all_varints || strcmp(type->name, "jdk.ObjectAllocationOutsideTLAB") != 0)
        return;
    type->sieve = jfr_field_by_name(type, "allocationSize");
    type->least = type->sieve && !type->sieve->is_pooled ? SMALLEST_HUMONGOUS_BYTES : 0;
}

void jfr_signs_end_chunk(struct jfr_signs *signs)
{
    close_stop(signs);
    for (size_t i = 0; i < signs->large_object_count && signs->region_bytes > 0; i++)
        if (2 * signs->large_objects[i] >= (double)signs->region_bytes)
            diagnosis_add_sign(signs->diagnosis,
                               &(struct gc_sign){GC_HUMONGOUS_OBJECT, GC_NO_TIME,
                                                 .amount = signs->large_objects[i]});
    free(signs->large_objects);
    signs->large_objects = NULL;
    signs->large_object_count = 0;
}
