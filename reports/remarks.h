/* What is said beside a comparison's verdict, the same in every report. The caller frees each. */
#pragma once

#include <jansson.h>

#include "base/words.h"

/* The other readings that differ beyond chance, the largest first: "threads +2.00 [+2.00, +2.00]".
 */
struct words remarks_changes(const json_t *comparison);
/* What would settle an answer that is open, or NULL. */
char *remarks_next_step(const json_t *comparison);
/* Without the one whose forecast the next step gives. */
struct words remarks_warnings(const json_t *comparison);

/* "swapped duet", which is not to be freed. */
const char *remarks_schedule(const json_t *comparison);
bool remarks_was_traded(const json_t *comparison);
/* Each of these is NULL where the comparison has none. */
char *remarks_running_cost(const json_t *comparison);
char *remarks_pilot(const json_t *comparison);
char *remarks_set_aside(const json_t *comparison);
