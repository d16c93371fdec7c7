#include "script/limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "os/os.h"
#include "script/values.h"

#define MOST_BYTES ((size_t)1 << 30)
#define DEFAULT_SECONDS 20
#define FEWEST_SECONDS 5
#define INSTRUCTIONS_BETWEEN_CHECKS 10000
/* Some tens of milliseconds: an endless loop ends promptly, and tidying up is seldom cut short. */
#define CHECKS_BETWEEN_INTERRUPTS 1000

struct limits {
    size_t bytes, checks;
    double seconds;
    int64_t waited_at_cpu_ns;
    char *own_folder;
};

static struct limits *limits_of(lua_State *lua)
{
    void *limits;
    lua_getallocf(lua, &limits);
    return limits;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
    struct limits *limits = context;
    /* For a new block, Lua passes its type as the old size. */
    size_t others = limits->bytes - (block ? old_size : 0);
    void *moved = size && size <= MOST_BYTES - others ? realloc(block, size) : NULL;
    if (!size)
        free(block);
    if (moved || !size)
        limits->bytes = others + size;
    return moved;
}

static void check(lua_State *lua, lua_Debug *frame)
{
    struct limits *limits = limits_of(lua);
    if (++limits->checks % CHECKS_BETWEEN_INTERRUPTS == 0)
        values_raise_if_interrupted(lua);
    int64_t busy_ns = os_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - limits->waited_at_cpu_ns;
    if ((double)busy_ns < limits->seconds * NS_PER_SECOND)
        return;
    lua_getinfo(lua, "Sl", frame);
    if (strstr(frame->source, limits->own_folder) == frame->source + strlen("@"))
        return;
    /* At every instruction from here on, or a pcall inside the loop would catch it each time. */
    lua_sethook(lua, check, LUA_MASKCOUNT, 1);
    lua_pushfstring(
        lua,
        "%s:%d: the script has computed for %s without waiting for anything; end its loop, "
        "or raise the timeout",
        frame->short_src, frame->currentline, units_seconds(limits->seconds).text);
    lua_error(lua);
}

lua_State *limits_open_state(void)
{
    struct limits *limits = memory_new(1, sizeof *limits);
    limits->own_folder = files_shipped("lua/");
    return lua_newstate(allocate, limits);
}

void limits_close_state(lua_State *lua)
{
    struct limits *limits = limits_of(lua);
    lua_close(lua);
    free(limits->own_folder);
    free(limits);
}

void limits_begin_call(lua_State *lua)
{
    limits_allow_seconds(lua, DEFAULT_SECONDS);
    limits_note_wait(lua);
    lua_sethook(lua, check, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
}

void limits_allow_seconds(lua_State *lua, double seconds)
{
    limits_of(lua)->seconds = fmax(seconds, FEWEST_SECONDS);
}

void limits_note_wait(lua_State *lua)
{
    limits_of(lua)->waited_at_cpu_ns = os_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
}

const char *limits_explain(const char *message)
{
    return strcmp(message, "not enough memory") != 0
               ? message
               : "the script needs more than the 1 GB of memory that it may use; look for a table "
                 "or a text that grows without end";
}
