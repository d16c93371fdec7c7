/* Counts events by type and stack, over any number of chunks. */
#pragma once

#include <stdio.h>

#include "collectors/readers/jfr/chunk.h"

struct jfr_fold;

/* Stacks that share their top `stack_depth` frames count as one. */
struct jfr_fold *jfr_fold_create(size_t stack_depth);
void jfr_fold_destroy(struct jfr_fold *fold);

/* Adds the chunk's wanted events that have a stack. */
void jfr_fold_add(struct jfr_fold *fold, struct jfr_chunk *chunk);

/* JSON lines of {"type", "count", "frames": [LEAF, ...]}, the largest count first. */
void jfr_fold_write(const struct jfr_fold *fold, FILE *out);
