/* Writes the fuzzer's first inputs into the current folder. */
#include "tests/jfr/sample.h"

static void save(const char *name, struct bytes file)
{
    FILE *out = fopen(name, "wb");
    if (!out || fwrite(file.at, 1, file.size, out) != file.size || fclose(out) != 0) {
        perror(name);
        exit(1);
    }
}

#define TIMED START_TIME " duration:long@Timespan=TICKS"

/* What only the diagnosis reads. */
static void put_troubles(struct writer *writer, uint64_t now)
{
    static const char *const declarations[] = {
        "=Symbol string:java.lang.String",
        "Space used:long",
        "Figures gcId:int used:long directAllocated:long",
        "!jdk.DataLoss amount:long",
        "!jdk.GarbageCollection " TIMED " gcId:int name:Symbol* sumOfPauses:long@Timespan=TICKS",
        "!jdk.GCPhasePause " TIMED " gcId:int name:Symbol*",
        "!jdk.GCPhasePauseLevel1 " TIMED " name:Symbol*",
        "!jdk.GCHeapSummary " START_TIME " gcId:int when:Symbol* heapUsed:long",
        "!jdk.G1HeapSummary gcId:int when:Symbol* edenUsedSize:long survivorUsedSize:long",
        "!jdk.PSHeapSummary gcId:int when:Symbol* oldObjectSpace:Space edenSpace:Space",
        "!jdk.G1EvacuationOldStatistics statistics:Figures",
        "!jdk.EvacuationFailed gcId:int",
        "!jdk.SafepointBegin " TIMED " safepointId:long",
        "!jdk.ExecuteVMOperation " TIMED " operation:Symbol* safepoint:boolean safepointId:long",
        "!jdk.ZAllocationStall " TIMED,
        "!jdk.GCCPUTime " START_TIME " realTime:long@Timespan=TICKS",
        "!jdk.UnsignedLongFlag name:Symbol* value:long",
        "!jdk.AllocationRequiringGC size:long",
    };
    static const char *const words[] = {"G1New", "Before GC", "After GC", "G1HeapRegionSize"};
    begin_chunk(writer, 2);
    for (size_t i = 0; i < COUNT_OF(declarations); i++)
        declare(writer, declarations[i]);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_text_constant(writer, "Symbol", i + 1, words[i]);
    put_event(writer, "jdk.GarbageCollection", now, 600 * MS, 7, 1, 600 * MS);
    put_event(writer, "jdk.GCPhasePause", now, 600 * MS, 7, 1);
    put_event(writer, "jdk.GCPhasePauseLevel1", now, 500 * MS, 1);
    for (uint64_t when = 2; when <= 3; when++) {
        put_event(writer, "jdk.GCHeapSummary", now + when * MS, 7, when, 9000 / when);
        put_event(writer, "jdk.G1HeapSummary", 7, when, 6000 / when, 100);
        put_event(writer, "jdk.PSHeapSummary", 7, when, 100 * when, 6000 / when);
    }
    put_event(writer, "jdk.G1EvacuationOldStatistics", 7, 100, 10);
    put_event(writer, "jdk.EvacuationFailed", 7);
    put_event(writer, "jdk.SafepointBegin", now, 300 * MS, 5);
    put_event(writer, "jdk.ExecuteVMOperation", now, 600 * MS, 1, 1, 5);
    put_event(writer, "jdk.ZAllocationStall", now, 717 * MS);
    put_event(writer, "jdk.GCCPUTime", now, 600 * MS);
    put_event(writer, "jdk.UnsignedLongFlag", 4, 1 << 20);
    put_event(writer, "jdk.AllocationRequiringGC", 1 << 22);
    end_chunk(writer);
}

int main(void)
{
    struct writer writer = {0};
    put_sample_chunk(&writer, 2);
    save("one-chunk.jfr", writer.file);
    writer.file.at[64] = 3;
    save("flushed.jfr", writer.file);
    put_sample_chunk(&writer, 9000);
    save("flushed-then-finished.jfr", writer.file);
    /* With no size or offsets in its header, a chunk survives mutations that move its bytes. */
    memset(writer.file.at + 8, 0, 24);
    save("unindexed.jfr", (struct bytes){writer.file.at, writer.start});
    free(writer.file.at);
    writer = (struct writer){0};
    put_troubles(&writer, 1000 * MS);
    save("troubles.jfr", writer.file);
    free(writer.file.at);
    return 0;
}
