/* Waits to enter a monitor. JVMTI says nothing of java.util.concurrent's locks. */
#pragma once

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

void JNICALL monitors_on_wait(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor);
void JNICALL monitors_on_entry(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor);
