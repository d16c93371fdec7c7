#include "plan/memory_fit.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/units.h"
#include "plan/arm_flags.h"

/* Even a small program's JVM needs about this much beside its heap. */
#define NATIVE_BYTES (48 << 20)

/* NULL if they fit. */
static char *why_no_room(const struct comparison_plan *plan, bool together, double usable_bytes)
{
    double baseline = arm_touched_bytes(&plan->arms[SIDE_BASELINE]);
    double other = arm_touched_bytes(&plan->arms[SIDE_PROFILED]);
    double bytes = plan->lanes * (together ? baseline + other : fmax(baseline, other));
    int jvms = plan->lanes * (together ? SIDE_COUNT : 1);
    if (!bytes || bytes + (double)jvms * NATIVE_BYTES <= usable_bytes)
        return NULL;
    return text_format("%d JVM%s would touch %s of heap, and tare can use %s of memory here", jvms,
                       jvms > 1 ? "s at once" : "", units_bytes(bytes).text,
                       units_bytes(usable_bytes).text);
}

void memory_fit(struct comparison_plan *plan, enum schedule_kind asked, double usable_bytes)
{
    char *no_pair = plan->skip_reason ? NULL : why_no_room(plan, true, usable_bytes);
    if (!no_pair)
        return;
    char *no_single = why_no_room(plan, false, usable_bytes);
    bool in_sequence = plan->schedule == SCHEDULE_SEQUENTIAL;
    plan->tries_turns = false;
    if (no_single || (!in_sequence && (asked != SCHEDULE_ANY || plan->trade == TRADE_ON))) {
        plan->skip_reason = text_format("%s (give a smaller heap, or -XX:-AlwaysPreTouch)",
                                        no_single ? no_single : no_pair);
    } else if (!in_sequence) {
        plan->schedule = SCHEDULE_SEQUENTIAL;
        plan->trade = TRADE_OFF;
        free(plan->schedule_reason);
        plan->schedule_reason = text_copy(no_pair);
    }
    free(no_single);
    free(no_pair);
}
