#include "script/native.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/units.h"
#include "collectors/counters.h"
#include "jvm/flags.h"

static int give_words(lua_State *lua, struct words *words)
{
    lua_newtable(lua);
    for (size_t i = 0; i < words->count; i++) {
        lua_pushstring(lua, words->items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    words_release(words);
    return 1;
}

static int give_text(lua_State *lua, char *text)
{
    lua_pushstring(lua, text);
    free(text);
    return 1;
}

static int give_failure(lua_State *lua, const struct error *err)
{
    lua_pushnil(lua);
    lua_pushstring(lua, err->message);
    return 2;
}

static int parse(lua_State *lua)
{
    static const char *const units[] = {
        [UNIT_SECONDS] = "time",          [UNIT_SHARE] = "share", [UNIT_BYTES] = "size",
        [UNIT_BYTES_PER_SECOND] = "rate", [UNIT_COUNT] = "count", NULL};
    struct error err;
    double value;
    if (!units_parse(luaL_checkoption(lua, 1, NULL, units), luaL_checkstring(lua, 2), &value, &err))
        return give_failure(lua, &err);
    lua_pushnumber(lua, value);
    return 1;
}

static int split(lua_State *lua)
{
    struct error err;
    struct words words = {0};
    if (words_split(luaL_checkstring(lua, 1), &words, &err))
        return give_words(lua, &words);
    words_release(&words);
    return give_failure(lua, &err);
}

static int nearest(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    const char *typed = luaL_checkstring(lua, 2);
    struct words candidates = {0};
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) == LUA_TSTRING; i++) {
        words_add(&candidates, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, words_nearest(&candidates, typed));
    words_release(&candidates);
    return 1;
}

static int gcs(lua_State *lua)
{
    struct words names = {0};
    flags_list_gcs(&names);
    return give_words(lua, &names);
}

static int counters(lua_State *lua)
{
    struct words names = {0};
    counters_list_names(&names);
    return give_words(lua, &names);
}

static int is_counter(lua_State *lua)
{
    lua_pushboolean(lua, counters_is_name(luaL_checkstring(lua, 1)));
    return 1;
}

static int shipped(lua_State *lua)
{
    return give_text(lua, files_shipped(luaL_checkstring(lua, 1)));
}

static int find_file(lua_State *lua)
{
    const char *path = luaL_checkstring(lua, 1);
    return give_text(lua, access(path, R_OK) == 0 ? realpath(path, NULL) : NULL);
}

int native_open(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"parse", parse},     {"split", split},         {"nearest", nearest},
        {"gcs", gcs},         {"counters", counters},   {"is_counter", is_counter},
        {"shipped", shipped}, {"find_file", find_file}, {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    return 1;
}
