/* Child processes and the clock, for Lua. A process that Lua drops is ended. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/jvm.h"
#include "launch/leftovers.h"
#include "os/os.h"
#include "script/limits.h"
#include "script/native.h"
#include "script/values.h"

#define PROCESS "tare.process"
#define LONGEST_WAIT_SECONDS 1e9
#define USUAL_START_NS (2 * NS_PER_SECOND)

/* For a program that is no JVM, only the process is filled in. */
static struct jvm *check_jvm(lua_State *lua)
{
    return luaL_checkudata(lua, 1, PROCESS);
}

static struct os_process *check_process(lua_State *lua)
{
    return &check_jvm(lua)->process;
}

/* Gives its deadline. */
static int64_t begin_wait(lua_State *lua, int index)
{
    double seconds = fmin(fmax(luaL_checknumber(lua, index), 0), LONGEST_WAIT_SECONDS);
    if (seconds > 0)
        limits_note_wait(lua);
    return os_monotonic_ns() + (int64_t)(seconds * NS_PER_SECOND);
}

static int get_pid(lua_State *lua)
{
    lua_pushinteger(lua, check_process(lua)->pid);
    return 1;
}

static int await_exit(lua_State *lua)
{
    struct os_process *process = check_process(lua);
    if (os_process_exists(process)) {
        os_wait(&process, 1, begin_wait(lua, 2));
        values_raise_if_interrupted(lua);
        if (!process->exited_ns)
            return 0;
        leftovers_reap(process);
    }
    bool signalled = WIFSIGNALED(process->status);
    lua_newtable(lua);
    lua_pushinteger(lua, signalled ? WTERMSIG(process->status) : WEXITSTATUS(process->status));
    lua_setfield(lua, -2, signalled ? "signal" : "code");
    return 1;
}

static int send_input(lua_State *lua)
{
    size_t length;
    const char *text = luaL_checklstring(lua, 2, &length);
    ssize_t written = write(check_process(lua)->input_fd, text, length);
    if (written < 0 && errno != EAGAIN)
        return 0;
    lua_pushinteger(lua, written < 0 ? 0 : written);
    return 1;
}

static int close_input(lua_State *lua)
{
    os_process_close_input(check_process(lua));
    return 0;
}

static int terminate(lua_State *lua)
{
    os_process_terminate(check_process(lua));
    return 0;
}

static int reap(lua_State *lua)
{
    struct jvm *jvm = check_jvm(lua);
    leftovers_reap(&jvm->process);
    /* Lua may not collect it before thousands more have been launched. */
    if (jvm->folder_fd >= 0)
        close(jvm->folder_fd);
    jvm->folder_fd = -1;
    return 0;
}

/* A JVM does once this thread runs. Where threads cannot be seen, its age must tell. */
static int handles_signals(lua_State *lua)
{
    const struct os_process *process = check_process(lua);
    const char *wanted = "Signal Dispatcher";
    pid_t *threads = NULL;
    size_t count = os_process_exists(process) ? os_list_threads(process->pid, &threads) : 0;
    bool found = !os_sees_threads && os_monotonic_ns() - process->started_ns > USUAL_START_NS;
    char name[OS_THREAD_NAME_SIZE];
    for (size_t i = 0; i < count && !found; i++)
        found = os_thread_name(process->pid, threads[i], name) &&
                strncmp(name, wanted, sizeof name - 1) == 0;
    free(threads);
    lua_pushboolean(lua, found);
    return 1;
}

static int get_argv(lua_State *lua)
{
    struct words argv = {0};
    words_extend(&argv, &check_jvm(lua)->argv);
    return values_give_words(lua, &argv);
}

static int release(lua_State *lua)
{
    jvm_release(check_jvm(lua));
    return 0;
}

static struct jvm *push_process(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"pid", get_pid},
        {"argv", get_argv},
        {"wait", await_exit},
        {"send", send_input},
        {"close_input", close_input},
        {"terminate", terminate},
        {"kill", reap},
        {"handles_signals", handles_signals},
        {"__gc", release},
        {NULL, NULL},
    };
    values_raise_if_interrupted(lua);
    struct jvm *jvm = values_new_object(lua, PROCESS, sizeof *jvm, methods);
    jvm->folder_fd = -1;
    return jvm;
}

/* A child starts in the folder where its parent is. */
static int start_in(lua_State *lua, const char *folder, struct jvm *jvm)
{
    struct error err;
    int own_folder_fd = open(".", TARE_OPEN_TO_ENTER | O_CLOEXEC);
    bool ok = (own_folder_fd >= 0 && chdir(folder) == 0) ||
              error_set(&err, "cannot enter %s: %m", folder);
    ok = ok && jvm_create_process(jvm, -1, &err);
    if (own_folder_fd >= 0) {
        if (fchdir(own_folder_fd) != 0)
            ok = error_set(&err, "cannot return from %s: %m", folder);
        close(own_folder_fd);
    }
    if (!ok)
        return values_give_failure(lua, &err);
    fcntl(jvm->process.input_fd, F_SETFL, O_NONBLOCK);
    os_process_start(&jvm->process);
    return 1;
}

static int spawn(lua_State *lua)
{
    const char *output_path = luaL_checkstring(lua, 2), *folder = luaL_checkstring(lua, 3);
    struct jvm *program = push_process(lua);
    program->argv = values_take_words(lua, 1);
    luaL_argcheck(lua, program->argv.count, 1, "no program");
    char here[PATH_MAX];
    program->output_path = *output_path != '/' && getcwd(here, sizeof here)
                               ? text_format("%s/%s", here, output_path)
                               : text_copy(output_path);
    return start_in(lua, folder, program);
}

static int launch_jvm(lua_State *lua)
{
    const char *java = luaL_checkstring(lua, 1), *folder = luaL_checkstring(lua, 4),
               *working_folder = luaL_checkstring(lua, 5);
    struct jvm *jvm = push_process(lua);
    *jvm = jvm_in(text_copy(folder));
    struct words arguments = values_take_words(lua, 2), environment = values_take_words(lua, 3);
    struct error err;
    bool ok = jvm_prepare(jvm, &(struct jvm_order){java, &environment, &arguments}, &err);
    words_release(&arguments);
    words_release(&environment);
    return ok ? start_in(lua, working_folder, jvm) : values_give_failure(lua, &err);
}

static int now(lua_State *lua)
{
    lua_pushnumber(lua, (double)os_monotonic_ns() / NS_PER_SECOND);
    return 1;
}

static int pause_for(lua_State *lua)
{
    os_wait(NULL, 0, begin_wait(lua, 1));
    values_raise_if_interrupted(lua);
    return 0;
}

void native_add_processes(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"spawn", spawn},
                                         {"launch_jvm", launch_jvm},
                                         {"now", now},
                                         {"sleep", pause_for},
                                         {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
