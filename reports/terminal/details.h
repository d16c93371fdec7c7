/* What stands beside one comparison's overhead. Every line begins with `indent`. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Each side's readings, then the method and the evidence. */
void details_print(const json_t *comparison, const char *indent, FILE *out);
/* What must be read with the verdict: a fixed cost, warnings, or a failed JVM's last output. */
void details_print_caveats(const json_t *comparison, const char *indent, FILE *out);
/* Whether those hold a server's main readings. */
bool details_has_bill(const json_t *comparison);
