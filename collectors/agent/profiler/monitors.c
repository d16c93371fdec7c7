#include "collectors/agent/profiler/monitors.h"

#include <stdatomic.h>

#include "collectors/agent/profiler/clock.h"
#include "collectors/agent/profiler/journal.h"

static atomic_llong short_waits_ns;

/* In JVMTI's storage, since a virtual thread may go on in another native one. */
void JNICALL monitors_on_wait(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    agent_call(SetThreadLocalStorage, NULL, (void *)agent_clock_ns(CLOCK_MONOTONIC));
}

/* A threshold would lose the short waits altogether. Instead, one of them stands for the others
 * each time that they add up to an interval. */
void JNICALL monitors_on_entry(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor)
{
    void *began;
    if (agent_call(GetThreadLocalStorage, NULL, &began) || !began)
        return;
    int64_t wait_ns = agent_clock_ns(CLOCK_MONOTONIC) - (intptr_t)began;
    int64_t interval = agent_settings.intervals[PROFILE_CONTENTION];
    if (wait_ns < interval &&
        atomic_fetch_add(&short_waits_ns, wait_ns) % interval + wait_ns < interval)
        return;
    struct journal_row row = journal_here(PROFILE_CONTENTION, jni);
    row.weight = (double)(wait_ns < interval ? interval : wait_ns);
    row.count = (float)(row.weight / (double)wait_ns);
    journal_sample(PROFILE_CONTENTION, agent_clock_ns(CLOCK_REALTIME), row);
}
