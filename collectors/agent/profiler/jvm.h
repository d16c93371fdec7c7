/* The JVM that the agent is in. */
#pragma once

#include <jvmti.h>

/* Both are set before the first callback, and never change. */
extern JavaVM *agent_vm;
extern jvmtiEnv *agent_jvmti;

#define agent_call(function, ...) ((*agent_jvmti)->function(agent_jvmti, __VA_ARGS__))
#define agent_free(memory) agent_call(Deallocate, (unsigned char *)(memory))
