#include "collectors/agent/profiler/sampler.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "collectors/agent/profiler/slots.h"

/* Of AsyncGetCallTrace's answers, these say that there is no Java frame to find. */
#define OUTSIDE_JAVA (-3)
#define THREAD_EXITING (-8)

struct async_trace {
    JNIEnv *jni;
    jint depth;
    struct async_frame *frames;
};

static void (*walk_stack)(struct async_trace *trace, jint most_frames, void *context);
static pthread_key_t jvm_thread_key;
static atomic_bool is_sampling;

/* GetEnv reads the JVM's thread-local storage, which malloc sets up in a thread that has never
 * used it. The key's value shows, without that risk, whether the thread is the JVM's. */
static JNIEnv *jni_of_this_thread(void)
{
    JNIEnv *jni = NULL;
    if (pthread_getspecific(jvm_thread_key))
        (*agent_vm)->GetEnv(agent_vm, (void **)&jni, JNI_VERSION_1_6);
    return jni;
}

static void take_sample(enum profile_kind kind, const siginfo_t *signal, void *context)
{
    JNIEnv *jni = jni_of_this_thread();
    struct slot *slot = jni || kind == PROFILE_CPU ? slot_claim(kind) : NULL;
    if (!slot)
        return;
    struct async_trace trace = {jni, 0, slot->frames};
    if (jni)
        walk_stack(&trace, agent_depth(kind), context);
    slot->depth = trace.depth == OUTSIDE_JAVA || trace.depth == THREAD_EXITING ? 0 : trace.depth;
    slot->thread = (uint32_t)signal->si_value.sival_int;
    /* A CPU timer is checked once a tick, and then says how many more intervals have passed. */
    slot->weight_ns =
        agent_settings.intervals[kind] * (kind == PROFILE_CPU ? 1LL + signal->si_overrun : 1);
    slot_publish(slot);
}

static void handle_signal(int number, siginfo_t *signal, void *context)
{
    int saved_errno = errno;
    if (is_sampling)
        take_sample(number == WALL_SIGNAL ? PROFILE_WALL : PROFILE_CPU, signal, context);
    errno = saved_errno;
}

/* HotSpot keeps each thread's address both under a key and in the field Thread.eetop. */
static bool find_jvm_thread_key(JNIEnv *jni)
{
    jthread thread;
    jclass class = (*jni)->FindClass(jni, "java/lang/Thread");
    jfieldID field = (*jni)->GetFieldID(jni, class, "eetop", "J");
    if (!field || agent_call(GetCurrentThread, &thread))
        return false;
    uintptr_t address = (uintptr_t)(*jni)->GetLongField(jni, thread, field);
    for (jvm_thread_key = 0; jvm_thread_key < PTHREAD_KEYS_MAX; jvm_thread_key++)
        if ((uintptr_t)pthread_getspecific(jvm_thread_key) == address)
            return true;
    return false;
}

void sampler_prepare_class(jclass class)
{
    jint count;
    jmethodID *methods;
    if (!agent_call(GetClassMethods, class, &count, &methods))
        agent_free(methods);
}

static void prepare_loaded_classes(JNIEnv *jni)
{
    jint count;
    jclass *classes;
    if (agent_call(GetLoadedClasses, &count, &classes))
        return;
    for (jint i = 0; i < count; i++) {
        sampler_prepare_class(classes[i]);
        (*jni)->DeleteLocalRef(jni, classes[i]);
    }
    agent_free(classes);
}

bool sampler_start(JNIEnv *jni)
{
    *(void **)&walk_stack = dlsym(RTLD_DEFAULT, "AsyncGetCallTrace");
    if (!walk_stack || !find_jvm_thread_key(jni)) {
        fputs("tare's agent: cpu and wall need a HotSpot JVM\n", stderr);
        return false;
    }
    prepare_loaded_classes(jni);
    struct sigaction action = {.sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, CPU_SIGNAL);
    sigaddset(&action.sa_mask, WALL_SIGNAL);
    sigaddset(&action.sa_mask, SIGPROF);
    is_sampling = true;
    return sigaction(CPU_SIGNAL, &action, NULL) == 0 && sigaction(WALL_SIGNAL, &action, NULL) == 0;
}

void sampler_stop(void)
{
    is_sampling = false;
}
