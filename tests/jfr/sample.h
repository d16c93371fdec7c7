/* A chunk of 2 KB with all that the reader treats specially. A JVM's smallest is 70 KB, nearly all
 * of it metadata, which would waste a fuzzer's time. */
#pragma once

#include "tests/jfr/writer.h"

#define START_TIME "startTime:long@Timestamp=TICKS"
#define MS 1000000ULL

static inline void declare_stacks(struct writer *writer)
{
    declare(writer, "=Symbol string:java.lang.String");
    declare(writer, "Loader type:Class* name:Symbol*");
    declare(writer, "Class loader:Loader* name:Symbol*");
    declare(writer, "Method type:Class* name:Symbol*");
    declare(writer, "jdk.types.StackFrame method:Method* line:int index:int type:Symbol*");
    declare(writer, "StackTrace truncated:boolean frames:jdk.types.StackFrame[]");
    declare(writer, "!jdk.ExecutionSample " START_TIME " stackTrace:StackTrace*");
}

/* Two samples in a.B.leaf called by a.B.main, one in a.B.main, and one without a stack. */
static inline void put_samples(struct writer *writer, uint64_t now)
{
    declare_stacks(writer);
    put_event(writer, "jdk.ExecutionSample", now, 1);
    put_constant(writer, "StackTrace", 1, false, 2, 2, 20, 0, 0, 1, 10, UINT32_MAX, 1 << 20);
    put_constant(writer, "StackTrace", 2, false, 1, 1, 11, 0, 0);
    put_constant(writer, "Method", 1, 1, 2);
    put_constant(writer, "Method", 2, 1, 3);
    put_constant(writer, "Class", 1, 1, 1);
    put_constant(writer, "Loader", 1, 1, 0);
    put_text_constant(writer, "Symbol", 1, "a/B");
    put_text_constant(writer, "Symbol", 2, "main");
    put_text_constant(writer, "Symbol", 3, "leaf");
    put_event(writer, "jdk.ExecutionSample", now + 100 * MS, 1);
    put_event(writer, "jdk.ExecutionSample", now + 200 * MS, 2);
    put_event(writer, "jdk.ExecutionSample", now + 300 * MS, 0);
}

/* One collection with pauses of 1 and 2 ms, and one of 4 ms. 6000 bytes are allocated in the 600 ms
 * between them, and 400 bytes of events are lost. */
static inline void put_collections(struct writer *writer, uint64_t now, uint64_t id)
{
    declare(writer, "!jdk.GarbageCollection gcId:int name:Symbol* cause:Symbol* "
                    "sumOfPauses:long@Timespan=TICKS longestPause:long@Timespan=TICKS");
    declare(writer, "!jdk.GCPhasePause gcId:int duration:long@Timespan=TICKS");
    declare(writer, "!jdk.GCHeapSummary " START_TIME " gcId:int heapUsed:long@Unsigned");
    declare(writer, "!jdk.ObjectAllocationSample eventThread:long weight:long");
    declare(writer, "!jdk.ThreadAllocationStatistics thread:long allocated:long");
    declare(writer, "!jdk.DataLoss amount:long");
    put_text_constant(writer, "Symbol", 4, "G1New");
    put_text_constant(writer, "Symbol", 5, "System.gc()");
    put_event(writer, "jdk.GCPhasePause", id, 1 * MS);
    put_event(writer, "jdk.GarbageCollection", id, 4, 5, 3 * MS, 2 * MS);
    put_event(writer, "jdk.GCPhasePause", id, 2 * MS);
    put_event(writer, "jdk.GarbageCollection", id + 1, 4, 5, 4 * MS, 4 * MS);
    put_event(writer, "jdk.GCHeapSummary", now + 700 * MS, id + 1, 7000);
    put_event(writer, "jdk.GCHeapSummary", now + 100 * MS, id, 1000);
    for (uint64_t i = 1; i <= 2; i++) {
        put_event(writer, "jdk.ObjectAllocationSample", 1, 100);
        put_event(writer, "jdk.ThreadAllocationStatistics", 1, 200 * i);
    }
    put_event(writer, "jdk.DataLoss", 400);
}

static inline void put_jvm(struct writer *writer)
{
    declare(writer, "!jdk.JVMInformation jvmVersion:java.lang.String pid:long "
                    "jvmStartTime:long@Timestamp=MILLISECONDS_SINCE_EPOCH");
    declare(writer, "!jdk.GCConfiguration youngCollector:Symbol* oldCollector:Symbol*");
    declare(writer, "!jdk.GCHeapConfiguration initialSize:long maxSize:long");
    size_t event = begin_event(writer, "jdk.JVMInformation");
    put_string(&writer->file, "VM (17.0.1+2) for linux JRE (17.0.1+2), built on a day");
    put_varints(&writer->file, 4321, START_EPOCH_NS / MS);
    end_event(writer, event);
    put_event(writer, "jdk.GCConfiguration", 4, 0);
    put_event(writer, "jdk.GCHeapConfiguration", 1 << 20, 1 << 30);
}

static inline void put_every_encoding(struct writer *writer)
{
    declare(writer, "Pair a:byte b:short@Unsigned");
    declare(writer, "=Names all:Symbol*[]");
    declare(writer, "!Fields c:char f:float d:double t:int@Timespan=SECONDS pairs:Pair[] "
                    "names:Names texts:java.lang.String[]");
    put_text_constant(writer, "java.lang.String", 7, "pooled");
    size_t event = begin_event(writer, "Fields");
    put_varint(&writer->file, 0xe9);
    put_bytes(&writer->file, "\x3d\xcc\xcc\xcd\xbf\xf8\0\0\0\0\0\0", 12);
    put_varints(&writer->file, 3661, 1);
    put_byte(&writer->file, 0xff);
    put_varints(&writer->file, 0xffff, 2, 2, 99);
    put_varints(&writer->file, 6, 0, 1, 2, 7, 4, 2, 0xd83d, 0xde00);
    put_bytes(&writer->file, "\5\1\xe9", 3);
    put_string(&writer->file, "\xed\xa0\xbd\xed\xb8\x80\xc0\x80");
    end_event(writer, event);
}

static inline void put_sample_chunk(struct writer *writer, uint64_t first_id)
{
    uint64_t second = writer->second, now = START_TICKS + second * 1000 * MS;
    begin_chunk(writer, first_id);
    put_samples(writer, now);
    put_collections(writer, now, 2 * second);
    put_jvm(writer);
    put_every_encoding(writer);
    end_chunk(writer);
}
