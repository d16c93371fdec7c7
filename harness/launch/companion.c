#include "launch/companion.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "plan/jdk.h"

#define LAST_OUTPUT_LINES 4

bool companion_start(struct launch *launch, const struct words *command, const char *output_name,
                     int shared_fd, struct error *err)
{
    int output_fd =
        openat(launch->jvm.folder_fd, output_name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output_fd < 0)
        return error_set(err, "cannot write %s/%s: %m", launch->jvm.folder, output_name);
    struct words argv = {0};
    jvm_fill_all(&launch->jvm, command, &argv);
    bool ok = os_process_create(&argv, jdk_option_variables(), output_fd, shared_fd,
                                &launch->companion, err);
    if (ok)
        os_process_start(&launch->companion);
    close(output_fd);
    words_release(&argv);
    return ok;
}

bool companion_run(struct launch *launch, const struct words *command, const char *output_name,
                   struct error *err)
{
    if (!companion_start(launch, command, output_name, -1, err))
        return false;
    os_process_close_input(&launch->companion);
    return true;
}

bool companion_is_running(const struct launch *launch)
{
    return os_process_exists(&launch->companion);
}

void companion_pause(struct launch *launch, bool pauses)
{
    if (companion_is_running(launch))
        kill(-launch->companion.pid, pauses ? SIGSTOP : SIGCONT);
}

bool companion_has_ended(struct launch *launch)
{
    if (!companion_is_running(launch) || !launch->companion.exited_ns)
        return false;
    os_process_reap(&launch->companion);
    return true;
}

char *companion_output(const struct launch *launch, const char *output_name, int lines)
{
    char *path = text_format("%s/%s", launch->jvm.folder, output_name);
    char *output = files_tail_of(path, lines);
    free(path);
    return output ? output : text_copy("");
}

bool companion_check_exit(const struct launch *launch, const char *what, const char *output_name,
                          struct error *err)
{
    int status = launch->companion.status;
    if (status == 0)
        return true;
    char *output = companion_output(launch, output_name, LAST_OUTPUT_LINES);
    error_set(err, "its %s ended with %s %d%s%s", what, WIFSIGNALED(status) ? "signal" : "code",
              WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status), *output ? ": " : "",
              output);
    free(output);
    return false;
}
