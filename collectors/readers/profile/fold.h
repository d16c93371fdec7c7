/* From a profile as it was read to its snapshot, the JSON that docs/snapshots.md describes. */
#pragma once

#include "collectors/readers/profile/profile.h"

/* `rule` may have "granularity", "by_thread", "by_type" and "min". What it leaves out is as the
 * snapshot was saved, or else whole traces, not split and with no threshold. Fails if it asks for
 * more than the file holds. */
json_t *profile_fold(struct profiles *profiles, enum profile_kind kind, const json_t *rule,
                     struct error *err);
