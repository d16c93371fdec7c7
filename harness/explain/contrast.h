/* The CPU time per operation of many things, such as frames, in each launch of two arms; and which
 * of them differ between the arms by more than noise. */
#pragma once

#include <stddef.h>

#include "estimate/interval.h"

/* Set the launches, and leave the rest zero. Things are numbered from 0. */
struct contrast {
    size_t launches[2]; /* of the baseline, whose launches come first, and of the other arm */
    size_t count;
    double *ns, *samples; /* per operation, by thing and launch; and in all, by thing */
};

void contrast_add(struct contrast *contrast, size_t thing, size_t launch, double ns_per_operation,
                  double samples);
double contrast_mean(const struct contrast *contrast, size_t thing, int arm);
void contrast_release(struct contrast *contrast);

/* Each thing's difference, as a share of the baseline's mean in `whole`, whose only thing is all
 * that was sampled. It is NaN where it may be noise, or the thing is under `least_share` in both
 * arms. If nothing truly differs, all are NaN in 19 calls of 20. The caller frees the array. */
struct interval *contrast_shares(const struct contrast *contrast, const struct contrast *whole,
                                 double least_share);
