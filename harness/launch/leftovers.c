#include "launch/leftovers.h"

#include <pwd.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

static void remove_file(char *path)
{
    unlink(path);
    free(path);
}

void leftovers_reap(struct os_process *process)
{
    bool was_running = os_process_exists(process);
    os_process_reap(process);
    if (!was_running || !WIFSIGNALED(process->status))
        return;
    /* HotSpot's counters and its socket for jcmd. It pays no heed to TMPDIR. */
    const struct passwd *user = getpwuid(geteuid());
    if (user)
        remove_file(text_format("/tmp/hsperfdata_%s/%d", user->pw_name, process->pid));
    remove_file(text_format("/tmp/.java_pid%d", process->pid));
}
