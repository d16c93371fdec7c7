/* The three profiles of the heap, all from the JVM's sampling of allocations. */
#pragma once

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

/* In bytes; 0 if none of the three is on. */
int64_t heap_interval(void);

void JNICALL heap_on_allocation(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject object,
                                jclass class, jlong size);
/* Forgets the samples that have died, and notes a new peak. Call after collections. */
void heap_sweep(JNIEnv *jni);
/* Collects, and writes what is alive and what was at the peak. The GC must still be running. */
void heap_capture(JNIEnv *jni);
