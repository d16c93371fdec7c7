/* The files and JDKs that a run depended on, as an object of digests by name. A resume or a merge
 * compares them, so that a result never mixes two versions of a program. */
#pragma once

#include "plan/resolve.h"

struct inputs {
    json_t *digests;
    /* What changed after this is the run's own output, such as a log that a flag names. */
    int64_t since_epoch_ns;
};

/* A file's contents, or the classes, jars and settings below a folder. NULL if there are none, or
 * if they changed since that time. The caller frees it. */
char *inputs_digest(const char *path, int64_t since_epoch_ns);

/* tare's own files are left out: its version stands for them. So is a file that is named as a
 * secret, which a digest could give away. */
void inputs_add_path(struct inputs *inputs, const char *path);
/* `wanted` is as for jdks_find. */
void inputs_add_jdk(struct inputs *inputs, const char *wanted, const struct jdk *jdk);
/* Every file that its commands and flags name. Call these once it has run. */
void inputs_add_comparison(struct inputs *inputs, const struct comparison_plan *plan);
/* Also takes the list of "inputs" out of the entry. */
void inputs_add_test(struct inputs *inputs, json_t *entry);

/* The name of an input that differs between the two, or NULL. */
const char *inputs_find_change(const json_t *digests, const json_t *others);
