/* How the comparisons of tare versus read. The caller frees what is not const. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* The name of a comparison's arm: 0 is the baseline. */
const char *arms_name(const json_t *comparison, size_t side);
/* "time per operation", for a reading's name. */
const char *arms_label(const char *reading);
/* Each gives an interval in the reading's unit. */
char *arms_figure(const json_t *interval, const char *reading);
char *arms_difference(const json_t *interval, const char *reading);
/* "slower" suits only a time; any other reading is "higher". */
const char *arms_verdict(const json_t *judged, const char *reading);
/* Its name, and the JDK and GC where its arms share them. */
char *arms_title(const json_t *comparison);
/* One sentence, with both arms' own figures. */
void arms_write_finding(const json_t *comparison, FILE *out);
