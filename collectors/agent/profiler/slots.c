/* The lowest free slot is taken, so that only as many are ever paged in as were in use at once. */
#include "collectors/agent/profiler/slots.h"

#include <stdatomic.h>

#include "collectors/agent/profiler/clock.h"
#include "collectors/agent/profiler/journal.h"

#define SLOT_COUNT 2048
#define SLOTS_BEFORE_WAKING 256

enum slot_state {
    SLOT_FREE,
    SLOT_CLAIMED,
    SLOT_PUBLISHED
};

static struct slot slots[SLOT_COUNT];
static atomic_uchar states[SLOT_COUNT];

struct slot *slot_claim(enum profile_kind kind)
{
    for (int i = 0; i < SLOT_COUNT; i++) {
        unsigned char state = atomic_load_explicit(&states[i], memory_order_relaxed);
        if (state != SLOT_FREE || !atomic_compare_exchange_strong(&states[i], &state, SLOT_CLAIMED))
            continue;
        if (i == SLOTS_BEFORE_WAKING)
            agent_wake();
        slots[i].kind = kind;
        slots[i].epoch_ns = agent_clock_ns(CLOCK_REALTIME);
        slots[i].thread = 0;
        slots[i].depth = 0;
        return &slots[i];
    }
    journal_count_dropped(kind);
    return NULL;
}

void slot_publish(struct slot *slot)
{
    atomic_store(&states[slot - slots], SLOT_PUBLISHED);
}

static uint32_t stack_of(JNIEnv *jni, const struct slot *slot)
{
    static jvmtiFrameInfo frames[MOST_FRAMES];
    if (slot->kind == PROFILE_GC)
        return journal_placeholder("(GC pause)");
    if (slot->depth < 0) {
        journal_count_failed(slot->kind);
        return journal_placeholder("(stack not walkable)");
    }
    for (int i = 0; i < slot->depth; i++)
        frames[i].method = slot->frames[i].method;
    return journal_stack(jni, frames, slot->depth);
}

void slots_drain(JNIEnv *jni)
{
    for (int i = 0; i < SLOT_COUNT; i++) {
        const struct slot *slot = &slots[i];
        if (atomic_load(&states[i]) != SLOT_PUBLISHED)
            continue;
        journal_sample(slot->kind, slot->epoch_ns,
                       (struct journal_row){stack_of(jni, slot), slot->thread, .count = 1,
                                            .weight = (double)slot->weight_ns});
        atomic_store(&states[i], SLOT_FREE);
    }
}
