/* The sampled stacks of all launches of two arms, with names that mean the same in every JVM. */
#pragma once

#include "collectors/readers/jfr/memo.h"
#include "collectors/readers/profile/profile.h"
#include "explain/explain.h"

struct explain_row {
    uint32_t stack; /* in `texts` */
    size_t launch;  /* the baseline's come first */
    double ns_per_operation, samples;
};

/* Zero is empty. */
struct explain_stacks {
    struct profiles texts; /* only its names and stacks */
    struct explain_row *rows;
    size_t row_count, launch_count;
    struct jfr_memo
        arms; /* by name: bit 0 if the baseline has that frame, bit 1 if the other has */
    struct words warnings;
};

bool explain_stacks_read(struct explain_stacks *stacks, const struct explain_launch *launch,
                         int arm, struct error *err);
void explain_stacks_release(struct explain_stacks *stacks);

/* The name of the frame that is charged with a stack's time, once all launches are read. That is
 * its leaf. But a method that only one arm has is also charged with what the JDK does for it. */
uint32_t explain_frame_charged(struct explain_stacks *stacks, uint32_t stack);
/* The name of a frame's package. */
uint32_t explain_package_of(struct explain_stacks *stacks, uint32_t frame);
const char *explain_text_of(const struct explain_stacks *stacks, uint32_t name);
