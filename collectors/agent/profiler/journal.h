/* The agent's file. A name or a stack is written once and then referred to by its number, where 0
 * means none. Any thread may call these, but no signal handler or GC callback. */
#pragma once

#include "collectors/agent/profiler/jvm.h"
#include "collectors/agent/profiler/settings.h"

struct journal_row {
    uint32_t stack, thread, class;
    float count;
    double weight;
};

bool journal_open(void);
void journal_flush(void);
/* What comes later is discarded. */
void journal_close(void);

uint32_t journal_name(const char *text);
uint32_t journal_stack(JNIEnv *jni, const jvmtiFrameInfo *frames, int depth);
/* A stack of one frame with this name, which says why there is no real one. */
uint32_t journal_placeholder(const char *why);
/* Both give what the kind's rule asks for. NULL is the calling thread. */
uint32_t journal_thread(enum profile_kind kind, JNIEnv *jni, jthread thread);
struct journal_row journal_here(enum profile_kind kind, JNIEnv *jni);

void journal_sample(enum profile_kind kind, int64_t epoch_ns, struct journal_row row);
/* Starts a new profile of a type that shows one moment; its rows follow. */
void journal_capture(enum profile_kind kind);
void journal_row(enum profile_kind kind, struct journal_row row);
/* Shows that the profiler was at work just now, where no sample does. */
void journal_sighting(enum profile_kind kind);

/* Both are safe anywhere. */
void journal_count_dropped(enum profile_kind kind);
void journal_count_failed(enum profile_kind kind);
