/* The flags that tare adds to a JVM, for each JDK version. */
#pragma once

#include "model/placeholders.h"
#include "plan/jdk.h"

#define GC_LOG_NAME "gc.log"
#define JVM_ACCOUNT_NAME "jvm.perfdata"

void flags_list_gcs(struct words *names);
/* What this JDK picks on a machine with several CPUs. */
const char *flags_default_gc(const struct jdk *jdk);
/* The GC that these flags select, or NULL. */
const char *flags_selected_gc(const struct words *flags);
enum jdk_answer flags_try_gc(struct jdk *jdk, const char *gc);
/* Also true if the JVM failed to say: a launch then shows why, or works with its own heap. */
bool flags_gc_exists(struct jdk *jdk, const char *gc);
/* False for a GC that no build of this JDK version has. */
bool flags_add_gc(const struct jdk *jdk, const char *name, struct words *out);

struct jvm_settings {
    const struct jdk *jdk;
    const char *gc;    /* NULL leaves it to the JVM */
    double heap_bytes; /* 0 leaves it to the JVM */
    int cores;
    bool heap_is_given; /* by the user, so it holds whatever else sizes the heap */
    bool is_untimed;    /* a test's or a cause's: it gets no processor count and no pre-touch */
    double initial_heap_bytes; /* 0 for a fixed heap */
};

/* Adds tare's flags, leaving out those that would fight with the user's, which go after them. */
void flags_add(const struct jvm_settings *settings, const struct words *users, struct words *out);
/* Only those that size the heap. */
void flags_add_heap(const struct jvm_settings *settings, const struct words *users,
                    struct words *out);
/* The heap that a JVM with these flags touches as it starts; 0 if they do not say. */
double flags_touched_bytes(const struct words *flags);
/* All that follows "java" once the flags stand before this command's own options. */
struct words flags_before(const struct jdk *jdk, const struct words *flags,
                          const struct words *command);
