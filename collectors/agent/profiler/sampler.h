/* Takes a thread's stack in a signal handler, wherever the thread is. */
#pragma once

#include <signal.h>

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

/* Neither is used by the JDK or by async-profiler. The second is not a real-time signal, because
 * those would pile up in a thread that blocks them. Each carries the number of the thread's name.
 */
#define CPU_SIGNAL (SIGRTMAX - 4)
#define WALL_SIGNAL SIGSTKFLT

/* Call on a Java thread, before the first signal. */
bool sampler_start(JNIEnv *jni);
void sampler_stop(void);

/* A stack can name only methods that have an id, and none can be made in a signal handler. */
void sampler_prepare_class(jclass class);
