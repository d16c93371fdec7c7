/* Which events a user asked for. */
#pragma once

#include "base/words.h"
#include "collectors/readers/jfr/metadata.h"

struct jfr_selection {
    struct words patterns; /* none selects every event */
    bool *matched;         /* for each pattern, whether any chunk declared such an event */
    struct words seen;     /* some declared names, to suggest one */
};

/* Each of `lists` is a name or several with commas. A name may lack its package, have any letter
 * case, and hold the wildcards * and ?. */
struct jfr_selection jfr_selection_create(const struct words *lists);
void jfr_selection_release(struct jfr_selection *selection);

bool jfr_selects(struct jfr_selection *selection, const char *event_name);
/* Sets `wanted` on the chunk's event types. */
void jfr_select_types(struct jfr_selection *selection, struct jfr_metadata *metadata);

/* Fails for a name that nothing declared, which is more likely a typing error than no events. */
bool jfr_selection_check(const struct jfr_selection *selection, struct error *err);
