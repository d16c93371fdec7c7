/* The process's threads, each with a timer on its own CPU clock if cpu is on. */
#pragma once

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

/* Both are for the calling Java thread. */
void threads_add_current(JNIEnv *jni);
void threads_remove_current(void);

/* Finds those that JVMTI never announces: the JVM's own, and any from before the agent. */
void threads_scan(void);

void threads_send_wall_signal(void);
