#include "measure/helper.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"

#define LAST_OUTPUT_LINES 4

bool helper_start(struct launch *launch, const struct words *command, const char *output_name,
                  struct error *err)
{
    int output_fd =
        openat(launch->folder_fd, output_name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output_fd < 0)
        return error_set(err, "cannot write %s/%s: %m", launch->folder, output_name);
    struct words argv = {0};
    for (size_t i = 0; i < command->count; i++)
        words_take(&argv, launch_fill(launch, command->items[i]));
    bool ok = os_process_create(&argv, jdk_option_variables(), output_fd, -1, &launch->helper, err);
    if (ok)
        os_process_start(&launch->helper);
    close(output_fd);
    words_release(&argv);
    return ok;
}

bool helper_is_running(const struct launch *launch)
{
    return os_process_exists(&launch->helper);
}

bool helper_has_ended(struct launch *launch)
{
    if (!helper_is_running(launch) || !launch->helper.exited_ns)
        return false;
    os_process_reap(&launch->helper);
    return true;
}

char *helper_output(const struct launch *launch, const char *output_name, int lines)
{
    char *path = text_format("%s/%s", launch->folder, output_name);
    char *output = files_tail_of(path, lines);
    free(path);
    return output ? output : text_copy("");
}

bool helper_check_exit(const struct launch *launch, const char *what, const char *output_name,
                       struct error *err)
{
    int status = launch->helper.status;
    if (status == 0)
        return true;
    char *output = helper_output(launch, output_name, LAST_OUTPUT_LINES);
    error_set(err, "its %s ended with %s %d%s%s", what, WIFSIGNALED(status) ? "signal" : "code",
              WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status), *output ? ": " : "",
              output);
    free(output);
    return false;
}
