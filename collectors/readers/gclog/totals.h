/* The summary of a stream that holds several JVMs. */
#pragma once

#include "base/pauses.h"

/* Takes both: their summaries, which it keeps under "jvms", and all their pauses. */
json_t *totals_of_jvms(json_t *jvms, struct pauses *pauses);
