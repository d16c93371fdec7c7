#include "launch/drivers/readiness.h"

#include <sys/wait.h>

#include "launch/companion.h"
#include "os/ports.h"

#define CHECK_OUTPUT "ready.txt"

bool readiness_check(struct launch *launch, struct error *err)
{
    const struct words *check = &launch->workload->ready;
    bool has_ended = companion_has_ended(launch);
    if (check->count ? has_ended && launch->companion.status == 0
                     : ports_accepts_connections(launch->jvm.port)) {
        launch->ready_ns = os_monotonic_ns();
        return true;
    }
    if (has_ended && WIFEXITED(launch->companion.status) &&
        WEXITSTATUS(launch->companion.status) == EXIT_NOT_EXECUTED)
        return companion_check_exit(launch, "readiness check", CHECK_OUTPUT, err);
    return !check->count || companion_is_running(launch) ||
           companion_run(launch, check, CHECK_OUTPUT, err);
}
