/* A sample holds its object weakly, so it is dead once the reference is cleared. Until a collection
 * has dealt with it, though, garbage looks alive, and a concurrent GC does not say when it has. So
 * for the peak each sample gets a canary: garbage of the same age, whose end shows just that. */
#include "collectors/agent/profiler/heap.h"

#include <math.h>
#include <pthread.h>

#include "collectors/agent/profiler/clock.h"
#include "collectors/agent/profiler/journal.h"

/* At the default interval, enough for 128 GB of live data. */
#define MOST_TRACKED (1 << 18)

struct tracked {
    jweak object, canary;
    struct journal_row row;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct tracked tracked[MOST_TRACKED];
static struct journal_row peak[MOST_TRACKED];
static size_t tracked_count, peak_count;
static double peak_bytes;

static const enum profile_kind kinds[] = {PROFILE_HEAP, PROFILE_PEAK_HEAP, PROFILE_HEAP_ALLOC};

int64_t heap_interval(void)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (agent_settings.is_on[kinds[i]])
            return agent_settings.intervals[kinds[i]];
    return 0;
}

static jweak new_canary(JNIEnv *jni)
{
    if (!agent_settings.is_on[PROFILE_PEAK_HEAP] || (*jni)->ExceptionCheck(jni))
        return NULL;
    jobject garbage = (*jni)->NewByteArray(jni, 0);
    (*jni)->ExceptionClear(jni);
    return (*jni)->NewWeakGlobalRef(jni, garbage);
}

static void release(JNIEnv *jni, const struct tracked *sample)
{
    (*jni)->DeleteWeakGlobalRef(jni, sample->object);
    if (sample->canary)
        (*jni)->DeleteWeakGlobalRef(jni, sample->canary);
}

static void track(JNIEnv *jni, jobject object, struct journal_row row)
{
    struct tracked sample = {(*jni)->NewWeakGlobalRef(jni, object), new_canary(jni), row};
    pthread_mutex_lock(&lock);
    bool has_room = tracked_count < MOST_TRACKED;
    if (has_room)
        tracked[tracked_count++] = sample;
    pthread_mutex_unlock(&lock);
    if (!has_room)
        release(jni, &sample);
    for (enum profile_kind kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        if ((kind == PROFILE_HEAP || kind == PROFILE_PEAK_HEAP) && agent_settings.is_on[kind])
            (has_room ? journal_sighting : journal_count_dropped)(kind);
}

void JNICALL heap_on_allocation(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject object,
                                jclass class, jlong size)
{
    struct journal_row row = journal_here(PROFILE_HEAP_ALLOC, jni);
    char *signature;
    if (agent_rule(PROFILE_HEAP_ALLOC)->by_type &&
        !agent_call(GetClassSignature, class, &signature, NULL)) {
        row.class = journal_name(signature);
        agent_free(signature);
    }
    /* Samples fall on bytes as a Poisson process, and this is the chance that one hit it. */
    double chance = -expm1(-(double)size / (double)heap_interval());
    row.count = (float)(1 / chance);
    row.weight = (double)size / chance;
    if (agent_settings.is_on[PROFILE_HEAP_ALLOC])
        journal_sample(PROFILE_HEAP_ALLOC, agent_clock_ns(CLOCK_REALTIME), row);
    if (agent_settings.is_on[PROFILE_HEAP] || agent_settings.is_on[PROFILE_PEAK_HEAP])
        track(jni, object, row);
}

static void sweep(JNIEnv *jni)
{
    size_t kept = 0;
    double survived_bytes = 0;
    for (size_t i = 0; i < tracked_count; i++) {
        struct tracked sample = tracked[i];
        /* The canary first: a collection between the two looks must not make garbage a survivor. */
        if (sample.canary && (*jni)->IsSameObject(jni, sample.canary, NULL)) {
            (*jni)->DeleteWeakGlobalRef(jni, sample.canary);
            sample.canary = NULL;
        }
        if ((*jni)->IsSameObject(jni, sample.object, NULL)) {
            release(jni, &sample);
        } else {
            survived_bytes += sample.canary ? 0 : sample.row.weight;
            tracked[kept++] = sample;
        }
    }
    tracked_count = kept;
    if (!agent_settings.is_on[PROFILE_PEAK_HEAP] || survived_bytes <= peak_bytes)
        return;
    peak_bytes = survived_bytes;
    peak_count = 0;
    for (size_t i = 0; i < tracked_count; i++)
        if (!tracked[i].canary)
            peak[peak_count++] = tracked[i].row;
}

void heap_sweep(JNIEnv *jni)
{
    pthread_mutex_lock(&lock);
    sweep(jni);
    pthread_mutex_unlock(&lock);
}

void heap_capture(JNIEnv *jni)
{
    pthread_mutex_lock(&lock);
    sweep(jni);
    (*agent_jvmti)->ForceGarbageCollection(agent_jvmti);
    sweep(jni);
    if (agent_settings.is_on[PROFILE_HEAP]) {
        journal_capture(PROFILE_HEAP);
        for (size_t i = 0; i < tracked_count; i++)
            journal_row(PROFILE_HEAP, tracked[i].row);
    }
    if (agent_settings.is_on[PROFILE_PEAK_HEAP]) {
        journal_capture(PROFILE_PEAK_HEAP);
        for (size_t i = 0; i < peak_count; i++)
            journal_row(PROFILE_PEAK_HEAP, peak[i]);
    }
    pthread_mutex_unlock(&lock);
}
