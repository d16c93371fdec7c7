#include "collectors/agent/profiler/service.h"

#include <pthread.h>
#include <stdatomic.h>

#include "collectors/agent/profiler/clock.h"
#include "collectors/agent/profiler/heap.h"
#include "collectors/agent/profiler/journal.h"
#include "collectors/agent/profiler/slots.h"
#include "collectors/agent/profiler/threads.h"

#define THREAD_NAME "tare-agent"
#define UPKEEP_NS (NS_PER_SECOND / 4)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_stopped, has_captured_threads;
static atomic_bool has_collected;

static bool tracks_objects(void)
{
    return agent_settings.is_on[PROFILE_HEAP] || agent_settings.is_on[PROFILE_PEAK_HEAP];
}

void service_note_collection(void)
{
    if (tracks_objects() && !atomic_exchange(&has_collected, true))
        agent_wake();
}

static void capture_threads(JNIEnv *jni)
{
    jvmtiStackInfo *stacks;
    jint count;
    if (agent_call(GetAllStackTraces, agent_depth(PROFILE_THREADS), &stacks, &count))
        return;
    journal_capture(PROFILE_THREADS);
    for (const jvmtiStackInfo *stack = stacks; stack < stacks + count; stack++) {
        uint32_t frames = journal_stack(jni, stack->frame_buffer, stack->frame_count);
        uint32_t thread = journal_thread(PROFILE_THREADS, jni, stack->thread);
        journal_row(PROFILE_THREADS, (struct journal_row){frames, thread, .count = 1});
        (*jni)->DeleteLocalRef(jni, stack->thread);
    }
    journal_sighting(PROFILE_THREADS);
    agent_free(stacks);
    has_captured_threads = true;
}

static void keep_up(JNIEnv *jni)
{
    if (agent_settings.is_on[PROFILE_CPU] || agent_settings.is_on[PROFILE_WALL])
        threads_scan();
    journal_flush();
}

static void sample_wall(JNIEnv *jni)
{
    threads_send_wall_signal();
}

struct chore {
    void (*run)(JNIEnv *jni);
    int64_t period_ns, due_ns; /* a period of 0 is never */
};

/* Gives the time at which the next is due. Periods that were missed are not made up for. */
static int64_t do_chores(JNIEnv *jni, struct chore *chores, size_t count)
{
    int64_t next_ns = INT64_MAX;
    for (struct chore *chore = chores; chore < chores + count; chore++) {
        if (!chore->period_ns)
            continue;
        if (agent_clock_ns(CLOCK_MONOTONIC) >= chore->due_ns) {
            chore->run(jni);
            int64_t late_ns = agent_clock_ns(CLOCK_MONOTONIC) - chore->due_ns;
            chore->due_ns += (late_ns / chore->period_ns + 1) * chore->period_ns;
        }
        next_ns = chore->due_ns < next_ns ? chore->due_ns : next_ns;
    }
    return next_ns;
}

static void *serve(void *unused)
{
    JNIEnv *jni;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_6, THREAD_NAME, NULL};
    pthread_setname_np(pthread_self(), THREAD_NAME);
    if ((*agent_vm)->AttachCurrentThreadAsDaemon(agent_vm, (void **)&jni, &arguments) != JNI_OK)
        return NULL;
    int64_t now_ns = agent_clock_ns(CLOCK_MONOTONIC);
    const int64_t *intervals = agent_settings.intervals;
    struct chore chores[] = {
        {keep_up, UPKEEP_NS, now_ns},
        {sample_wall, intervals[PROFILE_WALL], now_ns},
        {capture_threads, intervals[PROFILE_THREADS], now_ns + intervals[PROFILE_THREADS]},
    };
    for (pthread_mutex_lock(&lock); !has_stopped; pthread_mutex_lock(&lock)) {
        slots_drain(jni);
        if (atomic_exchange(&has_collected, false))
            heap_sweep(jni);
        int64_t next_ns = do_chores(jni, chores, sizeof chores / sizeof *chores);
        pthread_mutex_unlock(&lock);
        agent_sleep_until(next_ns);
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

bool service_start(void)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, serve, NULL) == 0;
}

void service_capture_last(JNIEnv *jni)
{
    pthread_mutex_lock(&lock);
    if (agent_settings.is_on[PROFILE_THREADS] && !has_captured_threads)
        capture_threads(jni);
    if (tracks_objects())
        heap_capture(jni);
    pthread_mutex_unlock(&lock);
}

void service_stop(JNIEnv *jni)
{
    pthread_mutex_lock(&lock);
    has_stopped = true;
    slots_drain(jni);
    journal_close();
    pthread_mutex_unlock(&lock);
}
