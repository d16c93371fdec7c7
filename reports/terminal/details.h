/* What stands beside one comparison's overhead. Every line begins with `indent`. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/words.h"

/* Each side's readings, then the method and the evidence. */
void details_print(const json_t *comparison, const char *indent, FILE *out);
/* What must be read with the verdict: what else changed and warnings, or a failed
 * JVM's last output. */
void details_print_caveats(const json_t *comparison, bool in_full, const char *indent, FILE *out);
/* Unless it is among those `said` already, which it then joins. That list may be NULL. */
void details_print_next_step(const json_t *comparison, struct words *said, const char *indent,
                             FILE *out);
