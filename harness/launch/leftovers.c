#include "launch/leftovers.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "collectors/live/perfdata.h"

static void remove_file(char *path)
{
    unlink(path);
    free(path);
}

void leftovers_reap(struct os_process *process)
{
    bool was_running = os_process_is_there(process);
    os_process_reap(process);
    if (!was_running || (process->pid == process->root && !WIFSIGNALED(process->status)))
        return;
    /* HotSpot's counters and its socket for jcmd. */
    remove_file(perfdata_path_of(process->pid));
    remove_file(text_format("/tmp/.java_pid%d", process->pid));
}
