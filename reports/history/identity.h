/* Which series a comparison belongs to. docs/history.md gives the rules. */
#pragma once

#include <jansson.h>

/* Describes the series that holds one reading of a comparison. */
json_t *identity_of(const json_t *result, const json_t *comparison, const char *reading,
                    const char *unit);

/* For each identity in `wanted`, the entry of `known` that it continues, or null. No entry is given
 * twice. Each is {"identity", "last_run"}, and those that were added to last come first. */
json_t *identity_match(const json_t *wanted, const json_t *known);

/* "nightly: jfr on h2, JDK 17, g1, on AMD EPYC, 2 CPUs". The caller frees it. */
char *identity_label(const json_t *identity);
