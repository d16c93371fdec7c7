#include "measure/attach.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"

#define ANSWER_LINES 5

static struct words command_line(const struct launch *launch, const json_t *arguments)
{
    const struct jdk *jdk = launch->plan->jdk;
    struct words argv = {0};
    words_take(&argv, text_format("%s/bin/jcmd", jdk->home));
    /* JDK 8's home may be the JRE inside it. */
    if (access(argv.items[0], X_OK) != 0) {
        words_release(&argv);
        words_take(&argv, text_format("%s/../bin/jcmd", jdk->home));
    }
    words_take(&argv, text_format("%d", launch->process.pid));
    for (size_t i = 0; i < json_array_size(arguments); i++)
        words_take(&argv, launch_fill(launch, json_string_value(json_array_get(arguments, i))));
    return argv;
}

static bool await_exit(struct stage *stage, struct launch *launch, struct os_process *tool,
                       struct error *err)
{
    for (os_process_start(tool); !tool->exited_ns; os_wait(&tool, 1, 0))
        if (!stage_step_alive(stage, "attaching", INT64_MAX, err) ||
            !stage_check_timeout(stage, launch, tool->started_ns, "answer jcmd", err))
            return false;
    return true;
}

/* jcmd exits with 0 after most refusals. Those that this misses leave no evidence. */
static bool check_answer(struct launch *launch, int status, int output_fd, struct error *err)
{
    char *answer = files_tail(output_fd, ANSWER_LINES);
    const char *code = strstr(answer, "return code: ");
    bool ok =
        status == 0 && (!code || atoi(strchr(code, ':') + 1) == 0) && !strstr(answer, "Exception");
    if (!ok) {
        error_set(err, "attaching failed, and jcmd said: %s", answer);
        launch_blame(launch, err);
    }
    free(answer);
    return ok;
}

static bool run_jcmd(struct stage *stage, struct launch *launch, const json_t *arguments,
                     struct error *err)
{
    int output_fd = os_memory_file(err);
    if (output_fd < 0)
        return false;
    struct words argv = command_line(launch, arguments);
    struct os_process tool = {0};
    bool ok = os_process_create(&argv, jdk_option_variables(), output_fd, -1, &tool, err) &&
              await_exit(stage, launch, &tool, err);
    os_process_reap(&tool);
    ok = ok && check_answer(launch, tool.status, output_fd, err);
    words_release(&argv);
    close(output_fd);
    return ok;
}

bool attach_profiler(struct stage *stage, struct launch *launch, struct error *err)
{
    const json_t *commands = launch->plan->profilers[launch->side].attach;
    for (size_t i = 0; i < json_array_size(commands); i++)
        if (!run_jcmd(stage, launch, json_array_get(commands, i), err))
            return false;
    return true;
}
