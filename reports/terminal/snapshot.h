/* A snapshot as text. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* Its largest rows. It also takes a list of snapshots. */
void snapshot_print_table(const json_t *snapshot, FILE *out);
/* For flame graphs: a line for each row, with its frames from the root and then its value. */
void snapshot_print_collapsed(const json_t *snapshot, FILE *out);

/* What `tare inspect` found in a pprof profile. */
void snapshot_print_pprof_summary(const json_t *summary, FILE *out);
