/* Measures a plan as a Slurm job array, with a shard of it in each task. */
#pragma once

#include "base/words.h"
#include "plan/placement/placement.h"

struct slurm_job {
    struct words command;        /* tare run, without --shard, --resume and --out */
    const struct words *options; /* for sbatch */
};

/* A run's `before`, with a slurm_job for its context. It merges what the tasks measured. */
bool slurm_measure(void *job, json_t *result, const struct placement *placement, struct error *err);
