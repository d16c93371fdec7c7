/* Where a signal handler or a GC callback leaves a sample for the agent's thread. */
#pragma once

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

/* As AsyncGetCallTrace writes it. */
struct async_frame {
    jint bytecode_index;
    jmethodID method;
};

struct slot {
    enum profile_kind kind;
    uint32_t thread;
    int64_t epoch_ns, weight_ns;
    int depth; /* negative if the stack could not be walked */
    struct async_frame frames[MOST_FRAMES];
};

/* Neither takes a lock or allocates. With no slot free, the sample is counted as dropped. */
struct slot *slot_claim(enum profile_kind kind);
void slot_publish(struct slot *slot);

/* Moves the published ones to the journal. One thread at a time. */
void slots_drain(JNIEnv *jni);
