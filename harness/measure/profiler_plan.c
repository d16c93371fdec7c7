#include "measure/profiler_plan.h"

#include <stdlib.h>

void profiler_plan_release(struct profiler_plan *profiler)
{
    for (size_t i = 0; i < profiler->proof_count; i++) {
        free(profiler->proofs[i].file);
        free(profiler->proofs[i].hint);
        words_release(&profiler->proofs[i].events);
    }
    for (size_t i = 0; i < profiler->profile_count; i++)
        free(profiler->profiles[i].file);
    free(profiler->proofs);
    free(profiler->profiles);
    free(profiler->name);
    free(profiler->interval);
    words_release(&profiler->flags);
    words_release(&profiler->environment);
    json_decref(profiler->files);
    json_decref(profiler->attach);
    json_decref(profiler->snapshot);
}
