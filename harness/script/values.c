#include "script/values.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "os/os.h"

#define ARRAY_MARK "tare.array"

int values_give_words(lua_State *lua, struct words *words)
{
    lua_newtable(lua);
    for (size_t i = 0; i < words->count; i++) {
        lua_pushstring(lua, words->items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    words_release(words);
    return 1;
}

int values_give_text(lua_State *lua, char *text)
{
    lua_pushstring(lua, text);
    free(text);
    return 1;
}

int values_give_failure(lua_State *lua, const struct error *err)
{
    lua_pushnil(lua);
    lua_pushstring(lua, err->message);
    lua_pushinteger(lua, err->code);
    return 3;
}

struct words values_take_words(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    struct words words = {0};
    for (lua_Integer i = 1; lua_rawgeti(lua, index, i), lua_isstring(lua, -1); i++) {
        words_add(&words, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return words;
}

void values_mark_array(lua_State *lua)
{
    luaL_newmetatable(lua, ARRAY_MARK);
    lua_setmetatable(lua, -2);
}

static bool is_marked_array(lua_State *lua)
{
    if (!lua_getmetatable(lua, -1))
        return false;
    luaL_getmetatable(lua, ARRAY_MARK);
    bool marked = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return marked;
}

void values_push_json(lua_State *lua, const json_t *value)
{
    luaL_checkstack(lua, 3, NULL);
    if (json_is_object(value)) {
        const char *key;
        json_t *member;
        lua_newtable(lua);
        json_object_foreach ((json_t *)value, key, member) {
            values_push_json(lua, member);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_array(value)) {
        lua_newtable(lua);
        values_mark_array(lua);
        for (size_t i = 0; i < json_array_size(value); i++) {
            values_push_json(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushstring(lua, json_string_value(value));
    }
}

static json_t *table_to_json(lua_State *lua, enum text_rule rule)
{
    luaL_checkstack(lua, 3, NULL);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
    json_t *value = length || is_marked_array(lua) ? json_array() : json_object();
    for (lua_Integer i = 1; i <= length; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        json_array_append_new(value, values_to_json(lua, rule));
    }
    if (json_is_object(value))
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
            json_t *member = values_to_json(lua, rule);
            json_object_set_new(value, luaL_tolstring(lua, -2, NULL), member);
        }
    return value;
}

json_t *values_to_json(lua_State *lua, enum text_rule rule)
{
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, -1));
    case LUA_TNUMBER:
        return lua_isinteger(lua, -1) ? json_integer(lua_tointeger(lua, -1))
                                      : document_number(lua_tonumber(lua, -1));
    case LUA_TSTRING:
        return rule == TEXT_AS_UTF8 ? document_text(lua_tostring(lua, -1))
                                    : json_string_nocheck(lua_tostring(lua, -1));
    case LUA_TTABLE:
        return table_to_json(lua, rule);
    default:
        return json_null();
    }
}

void *values_new_object(lua_State *lua, const char *kind, size_t size, const luaL_Reg *methods)
{
    void *object = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    if (luaL_newmetatable(lua, kind)) {
        luaL_setfuncs(lua, methods, 0);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
    return object;
}

void values_raise_if_interrupted(lua_State *lua)
{
    if (!os_interrupted())
        return;
    json_t *problem = json_pack("{ss si sb}", "message", "interrupted", "code", EXIT_NOT_MEASURED,
                                "interrupted", true);
    values_push_json(lua, problem);
    json_decref(problem);
    lua_error(lua);
}
