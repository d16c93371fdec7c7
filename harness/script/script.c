/* Lua's tables cross into C as JSON values, so that only this file handles a Lua state. */
#include "script/script.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "base/files.h"
#include "script/native.h"
#include "script/plan_reader.h"

struct call {
    const char *function;
    const char *text; /* the arguments, each if not NULL */
    const struct script_setting *settings;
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

/* Of the value on top of the stack. An empty table is an object. Texts stay the bytes they were,
 * since a path or a flag need not be UTF-8. */
static json_t *to_json(lua_State *lua)
{
    if (lua_type(lua, -1) == LUA_TBOOLEAN)
        return json_boolean(lua_toboolean(lua, -1));
    if (lua_type(lua, -1) == LUA_TNUMBER)
        return json_real(lua_tonumber(lua, -1));
    if (!lua_istable(lua, -1))
        return json_string_nocheck(lua_tostring(lua, -1));
    luaL_checkstack(lua, 2, NULL);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
    json_t *value = length ? json_array() : json_object();
    for (lua_Integer i = 1; i <= length; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        json_array_append_new(value, to_json(lua));
    }
    if (!length)
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
            json_object_set_new(value, lua_tostring(lua, -2), to_json(lua));
    return value;
}

static int call_protected(lua_State *lua)
{
    struct call *call = lua_touserdata(lua, 1);
    luaL_openlibs(lua);
    luaL_requiref(lua, "tare.native", native_open, false);
    lua_getglobal(lua, "package");
    char *shipped = files_shipped("");
    lua_pushfstring(lua, "%slua/?.lua;%sscenarios/?.lua", shipped, shipped);
    free(shipped);
    lua_setfield(lua, -2, "path");

    lua_getglobal(lua, "require");
    lua_pushstring(lua, "tare.loader");
    lua_call(lua, 1, 1);
    lua_getfield(lua, -1, call->function);
    if (call->text)
        lua_pushstring(lua, call->text);
    if (call->settings)
        push_settings(lua, call->settings);
    lua_call(lua, (call->text != NULL) + (call->settings != NULL), 1);
    call->result = to_json(lua);
    return 0;
}

static json_t *call_loader(struct call call, struct error *err)
{
    lua_State *lua = luaL_newstate();
    lua_pushcfunction(lua, call_protected);
    lua_pushlightuserdata(lua, &call);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK)
        error_input(err, "%s", lua_tostring(lua, -1));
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
