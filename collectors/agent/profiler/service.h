/* The agent's own thread, which does all periodic work. */
#pragma once

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

bool service_start(void);
/* Safe in a GC callback. */
void service_note_collection(void);
/* The profiles that show one moment. Call as the JVM shuts down, while its GC still runs. */
void service_capture_last(JNIEnv *jni);
/* Writes what is left and closes the journal. */
void service_stop(JNIEnv *jni);
