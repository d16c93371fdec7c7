/* Lua's tables cross into C as JSON values, so that only this folder handles a Lua state. */
#include "script/script.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/os.h"
#include "script/native.h"
#include "script/plan_reader.h"
#include "script/values.h"

/* Some tens of milliseconds: an endless loop ends promptly, and tidying up is seldom cut short. */
#define INSTRUCTIONS_BETWEEN_CHECKS 10000000

struct call {
    const char *module; /* NULL for the loader */
    const char *function;
    const char *text; /* the arguments, each if not NULL */
    const struct script_setting *settings;
    const json_t *argument;
    json_t *result;
};

static void push_settings(lua_State *lua, const struct script_setting *settings)
{
    lua_newtable(lua);
    for (const struct script_setting *setting = settings; setting->key; setting++) {
        if (setting->list && setting->list->count) {
            lua_newtable(lua);
            for (size_t i = 0; i < setting->list->count; i++) {
                lua_pushstring(lua, setting->list->items[i]);
                lua_rawseti(lua, -2, (lua_Integer)i + 1);
            }
        } else if (setting->is_true) {
            lua_pushboolean(lua, true);
        } else {
            lua_pushstring(lua, setting->text);
        }
        lua_setfield(lua, -2, setting->key);
    }
}

static int open_libraries(lua_State *lua)
{
    luaL_openlibs(lua);
    luaL_requiref(lua, "tare.native", native_open, false);
    lua_getglobal(lua, "package");
    char *shipped = files_shipped("");
    lua_pushfstring(lua, "%slua/?.lua;%sscenarios/?.lua", shipped, shipped);
    free(shipped);
    lua_setfield(lua, -2, "path");
    return 0;
}

static int call_protected(lua_State *lua)
{
    struct call *call = lua_touserdata(lua, 1);
    open_libraries(lua);
    lua_getglobal(lua, "require");
    lua_pushstring(lua, call->module ? call->module : "tare.loader");
    lua_call(lua, 1, 1);
    lua_getfield(lua, -1, call->function);
    int below_arguments = lua_gettop(lua);
    if (call->text)
        lua_pushstring(lua, call->text);
    if (call->settings)
        push_settings(lua, call->settings);
    if (call->argument)
        values_push_json(lua, call->argument);
    lua_call(lua, lua_gettop(lua) - below_arguments, 1);
    call->result = values_to_json(lua, call->module ? TEXT_AS_UTF8 : TEXT_AS_BYTES);
    return 0;
}

/* What was raised is a text, or a table with a message and perhaps an exit code. */
static void take_error(lua_State *lua, struct error *err)
{
    enum exit_code code = EXIT_BAD_INPUT;
    if (lua_istable(lua, -1)) {
        if (lua_getfield(lua, -1, "code") == LUA_TNUMBER)
            code = (enum exit_code)lua_tointeger(lua, -1);
        lua_getfield(lua, -2, "message");
    }
    error_write(err, code, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "a Lua error");
}

static void check_interrupt(lua_State *lua, lua_Debug *unused)
{
    values_raise_if_interrupted(lua);
}

static json_t *call_loader(struct call call, struct error *err)
{
    lua_State *lua = luaL_newstate();
    lua_sethook(lua, check_interrupt, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
    lua_pushcfunction(lua, call_protected);
    lua_pushlightuserdata(lua, &call);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK)
        take_error(lua, err);
    lua_close(lua);
    return call.result;
}

static bool load(struct call call, struct plan *plan, struct error *err)
{
    json_t *comparisons = call_loader(call, err);
    if (!comparisons)
        return false;
    plan_read(comparisons, plan);
    json_decref(comparisons);
    return true;
}

bool script_load_options(const struct script_setting *settings, struct plan *plan,
                         struct error *err)
{
    return load((struct call){.function = "load_options", .settings = settings}, plan, err);
}

bool script_load_scenario(const char *path, const struct script_setting *settings,
                          struct plan *plan, struct error *err)
{
    return load((struct call){.function = "load_scenario", .text = path, .settings = settings},
                plan, err);
}

json_t *script_list(const char *kind, struct error *err)
{
    return call_loader((struct call){.function = "list", .text = kind}, err);
}

json_t *script_call(const char *module, const char *function, const json_t *argument,
                    struct error *err)
{
    os_watch_interrupts();
    return call_loader((struct call){.module = module, .function = function, .argument = argument},
                       err);
}
