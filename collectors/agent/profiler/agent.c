/* tare's own profiler: one library for JDK 8 to 25. docs/agent.md has its options and its file.
 * This is its life: what it asks of JVMTI, and which part gets each event.
 *
 * Signal handlers and GC callbacks only fill slots (slots.h). Everything else is written straight
 * to the journal, by the thread that it is about or by the agent's own. */
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "collectors/agent/profiler/clock.h"
#include "collectors/agent/profiler/heap.h"
#include "collectors/agent/profiler/journal.h"
#include "collectors/agent/profiler/monitors.h"
#include "collectors/agent/profiler/sampler.h"
#include "collectors/agent/profiler/service.h"
#include "collectors/agent/profiler/slots.h"
#include "collectors/agent/profiler/threads.h"

static jobject exit_hook;
static atomic_llong pause_began_ns;

static bool uses_signals(void)
{
    return agent_settings.is_on[PROFILE_CPU] || agent_settings.is_on[PROFILE_WALL];
}

static void enable(jvmtiEvent event, bool is_wanted)
{
    if (is_wanted)
        agent_call(SetEventNotificationMode, JVMTI_ENABLE, event, NULL);
}

/* By VMDeath a concurrent GC has stopped, and asking it to collect would hang. So an empty thread
 * is made a shutdown hook, and its start is the agent's last chance. */
static void add_exit_hook(JNIEnv *jni)
{
    jclass thread = (*jni)->FindClass(jni, "java/lang/Thread");
    jclass runtime = (*jni)->FindClass(jni, "java/lang/Runtime");
    jmethodID create = (*jni)->GetMethodID(jni, thread, "<init>", "(Ljava/lang/String;)V");
    jmethodID get = (*jni)->GetStaticMethodID(jni, runtime, "getRuntime", "()Ljava/lang/Runtime;");
    jmethodID add = (*jni)->GetMethodID(jni, runtime, "addShutdownHook", "(Ljava/lang/Thread;)V");
    jobject name = (*jni)->NewStringUTF(jni, "tare-agent-exit");
    exit_hook = (*jni)->NewGlobalRef(jni, (*jni)->NewObject(jni, thread, create, name));
    jobject instance = (*jni)->CallStaticObjectMethod(jni, runtime, get);
    if (!(*jni)->ExceptionCheck(jni))
        (*jni)->CallVoidMethod(jni, instance, add, exit_hook);
    (*jni)->ExceptionClear(jni);
}

static void JNICALL on_start(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread)
{
    const bool *is_on = agent_settings.is_on;
    bool tracks_objects = is_on[PROFILE_HEAP] || is_on[PROFILE_PEAK_HEAP];
    enable(JVMTI_EVENT_CLASS_PREPARE, uses_signals());
    /* With no samples, the run has no evidence. */
    if ((uses_signals() && !sampler_start(jni)) || !service_start())
        return;
    if (tracks_objects || is_on[PROFILE_THREADS])
        add_exit_hook(jni);
    if (heap_interval())
        agent_call(SetHeapSamplingInterval, (jint)heap_interval());
    enable(JVMTI_EVENT_THREAD_START, uses_signals() || exit_hook);
    enable(JVMTI_EVENT_THREAD_END, uses_signals());
    enable(JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, heap_interval());
    enable(JVMTI_EVENT_MONITOR_CONTENDED_ENTER, is_on[PROFILE_CONTENTION]);
    enable(JVMTI_EVENT_MONITOR_CONTENDED_ENTERED, is_on[PROFILE_CONTENTION]);
    enable(JVMTI_EVENT_GARBAGE_COLLECTION_START, is_on[PROFILE_GC]);
    enable(JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, is_on[PROFILE_GC] || tracks_objects);
}

static void JNICALL on_death(jvmtiEnv *jvmti, JNIEnv *jni)
{
    sampler_stop();
    service_stop(jni);
}

static void JNICALL on_thread_start(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread)
{
    if (exit_hook && (*jni)->IsSameObject(jni, thread, exit_hook))
        service_capture_last(jni);
    else if (uses_signals())
        threads_add_current(jni);
}

static void JNICALL on_thread_end(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread)
{
    threads_remove_current();
}

static void JNICALL on_class_prepare(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jclass class)
{
    sampler_prepare_class(class);
}

/* AsyncGetCallTrace refuses to work unless this event has a listener. */
static void JNICALL on_class_load(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jclass class)
{
}

/* With a listener, the compilers note which method every instruction is from. Otherwise only
 * safepoints are, and an inlined method's time goes to its neighbours. */
static void JNICALL on_compiled(jvmtiEnv *jvmti, jmethodID method, jint size, const void *code,
                                jint map_length, const jvmtiAddrLocationMap *map, const void *info)
{
}

static void JNICALL on_pause_start(jvmtiEnv *jvmti)
{
    pause_began_ns = agent_clock_ns(CLOCK_MONOTONIC);
}

static void JNICALL on_pause_end(jvmtiEnv *jvmti)
{
    int64_t began_ns = atomic_exchange(&pause_began_ns, 0);
    struct slot *slot = began_ns ? slot_claim(PROFILE_GC) : NULL;
    if (slot) {
        slot->weight_ns = agent_clock_ns(CLOCK_MONOTONIC) - began_ns;
        slot_publish(slot);
    }
    service_note_collection();
}

static bool add_capabilities(void)
{
    const bool *is_on = agent_settings.is_on;
    jvmtiCapabilities wanted;
    memset(&wanted, 0, sizeof wanted);
    wanted.can_generate_compiled_method_load_events = uses_signals();
    wanted.can_generate_monitor_events = is_on[PROFILE_CONTENTION];
    wanted.can_generate_garbage_collection_events = is_on[PROFILE_GC] || heap_interval();
    wanted.can_generate_sampled_object_alloc_events = heap_interval() != 0;
    jvmtiCapabilities offered;
    if (!agent_call(GetPotentialCapabilities, &offered) &&
        offered.can_generate_sampled_object_alloc_events >=
            wanted.can_generate_sampled_object_alloc_events &&
        !agent_call(AddCapabilities, &wanted))
        return true;
    fputs("tare's agent: this JVM refuses one of these types; the heap's need JDK 11 or later, and "
          "no other agent that samples allocations\n",
          stderr);
    return false;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    if (agent_vm) {
        fputs("tare's agent: it is loaded already; give one agent all the types\n", stderr);
        return JNI_ERR;
    }
    agent_vm = vm;
    /* An older JVM refuses the JVMTI_VERSION of a newer header. */
    if (!agent_read_options(options ? strdup(options) : NULL) ||
        (*vm)->GetEnv(vm, (void **)&agent_jvmti, JVMTI_VERSION_1_2) != JNI_OK ||
        !add_capabilities() || !journal_open())
        return JNI_ERR;
    jvmtiEventCallbacks callbacks = {
        .VMInit = on_start,
        .VMDeath = on_death,
        .ThreadStart = on_thread_start,
        .ThreadEnd = on_thread_end,
        .ClassLoad = on_class_load,
        .ClassPrepare = on_class_prepare,
        .CompiledMethodLoad = on_compiled,
        .MonitorContendedEnter = monitors_on_wait,
        .MonitorContendedEntered = monitors_on_entry,
        .GarbageCollectionStart = on_pause_start,
        .GarbageCollectionFinish = on_pause_end,
        .SampledObjectAlloc = heap_on_allocation,
    };
    agent_call(SetEventCallbacks, &callbacks, sizeof callbacks);
    enable(JVMTI_EVENT_VM_INIT, true);
    enable(JVMTI_EVENT_VM_DEATH, true);
    enable(JVMTI_EVENT_CLASS_LOAD, uses_signals());
    enable(JVMTI_EVENT_COMPILED_METHOD_LOAD, uses_signals());
    return JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, void *reserved)
{
    JNIEnv *jni;
    if ((*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_1_6) != JNI_OK ||
        Agent_OnLoad(vm, options, reserved) != JNI_OK)
        return JNI_ERR;
    on_start(agent_jvmti, jni, NULL);
    return JNI_OK;
}
