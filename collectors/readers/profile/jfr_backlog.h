/* A thread's first jdk.ObjectAllocationSample also weighs all that the thread allocated before the
 * recording began. The counters that JFR reads as it begins say how much that was. */
#pragma once

#include "collectors/readers/jfr/value.h"
#include "collectors/readers/profile/profile.h"

#define JFR_BACKLOG_EVENT "jdk.ThreadAllocationStatistics"

/* Zero is the start. */
struct jfr_backlog {
    struct jfr_numbering keys;
    struct jfr_backlog_thread *threads;
};

/* Only those of the first chunk. */
void jfr_backlog_add_counter(struct jfr_backlog *backlog, const struct jfr_event *event);
/* `bytes` is what the sample added to the row of `key`. */
void jfr_backlog_add_sample(struct jfr_backlog *backlog, const struct jfr_event *event,
                            struct profile_key key, double bytes);
void jfr_backlog_subtract(const struct jfr_backlog *backlog, struct profile_rows *rows);
void jfr_backlog_release(struct jfr_backlog *backlog);
