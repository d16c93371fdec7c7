#include "collectors/agent/profiler/jvm.h"

JavaVM *agent_vm;
jvmtiEnv *agent_jvmti;
