#include "measure/pinning.h"

#include <stdlib.h>
#include <string.h>

#include "collectors/live/thread_roles.h"

static bool part_threads(const struct trial *trial, struct launch *launch, struct error *err)
{
    pid_t *threads;
    size_t count = os_list_threads(launch->process.pid, &threads);
    bool ok = true;
    int java_threads = 0;
    launch->threads_set_apart = 0;
    for (size_t i = 0; ok && i < count; i++) {
        char name[OS_THREAD_NAME_SIZE];
        if (!os_thread_name(launch->process.pid, threads[i], name))
            continue;
        bool is_profilers = thread_role_of(name, java_threads) == ROLE_PROFILER;
        java_threads += strcmp(name, "java") == 0;
        launch->threads_set_apart += is_profilers;
        ok = placement_bind_thread(trial->placement, threads[i],
                                   is_profilers ? trial->seating.profiler : trial->seating.sets[0],
                                   err);
    }
    free(threads);
    return ok;
}

bool pinning_confirm(struct stage *stage, struct error *err)
{
    const struct trial *trial = stage->trial;
    for (int set = 0; set < stage->count; set++) {
        pid_t pid = stage->launches[set]->process.pid;
        /* A thread born during a swap has its parent's old set until the next one. */
        bool ok =
            trial->seating.profiler
                ? part_threads(trial, stage->launches[set], err)
                : placement_is_bound(trial->placement, pid, trial->seating.sets[set]) ||
                      placement_bind_process(trial->placement, pid, trial->seating.sets[set], err);
        if (!ok)
            return launch_blame(stage->launches[set], err);
    }
    return true;
}
