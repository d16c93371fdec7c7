/* JDKs and their flags, for Lua. The functions share one list of JDKs, as their upvalue. */
#include "plan/flags.h"
#include "script/native.h"
#include "script/values.h"

static struct jdks *known_jdks(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static void push_jdk(lua_State *lua, const struct jdk *jdk)
{
    lua_newtable(lua);
    lua_pushstring(lua, jdk->java);
    lua_setfield(lua, -2, "java");
    lua_pushstring(lua, jdk->home);
    lua_setfield(lua, -2, "home");
    lua_pushstring(lua, jdk->version);
    lua_setfield(lua, -2, "version");
    lua_pushinteger(lua, jdk->major);
    lua_setfield(lua, -2, "major");
    lua_pushstring(lua, flags_default_gc(jdk));
    lua_setfield(lua, -2, "default_gc");
}

static int find_jdk(lua_State *lua)
{
    struct error err;
    const struct jdk *jdk = jdks_find(known_jdks(lua), luaL_optstring(lua, 1, NULL), &err);
    if (!jdk)
        return values_give_failure(lua, &err);
    push_jdk(lua, jdk);
    return 1;
}

static int list_jdks(lua_State *lua)
{
    struct jdks *jdks = known_jdks(lua);
    jdks_search(jdks);
    lua_newtable(lua);
    for (size_t i = 0; i < jdks->count; i++)
        if (!jdks->items[i]->problem) {
            push_jdk(lua, jdks->items[i]);
            lua_rawseti(lua, -2, luaL_len(lua, -2) + 1);
        }
    return 1;
}

static struct jdk *check_jdk(lua_State *lua)
{
    struct error err;
    struct jdk *jdk = jdks_find(known_jdks(lua), luaL_checkstring(lua, 1), &err);
    luaL_argcheck(lua, jdk, 1, err.message);
    return jdk;
}

static int has_gc(lua_State *lua)
{
    bool exists = flags_gc_exists(check_jdk(lua), luaL_checkstring(lua, 2));
    /* Ctrl-C cuts the question short, and its answer is then no. */
    values_raise_if_interrupted(lua);
    lua_pushboolean(lua, exists);
    return 1;
}

static int gc_flags(lua_State *lua)
{
    struct words flags = {0};
    return flags_add_gc(check_jdk(lua), luaL_checkstring(lua, 2), &flags)
               ? values_give_words(lua, &flags)
               : 0;
}

static int gc_log_flags(lua_State *lua)
{
    struct words flags = {0};
    flags_add_gc_log(check_jdk(lua), &flags);
    return values_give_words(lua, &flags);
}

static int selected_gc(lua_State *lua)
{
    struct words flags = values_take_words(lua, 1);
    lua_pushstring(lua, flags_selected_gc(&flags));
    words_release(&flags);
    return 1;
}

static int release(lua_State *lua)
{
    jdks_release(lua_touserdata(lua, 1));
    return 0;
}

void native_add_jdks(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"__gc", release}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"find_jdk", find_jdk}, {"list_jdks", list_jdks},       {"has_gc", has_gc},
        {"gc_flags", gc_flags}, {"gc_log_flags", gc_log_flags}, {"selected_gc", selected_gc},
        {NULL, NULL},
    };
    values_new_object(lua, "tare.jdks", sizeof(struct jdks), methods);
    luaL_setfuncs(lua, functions, 1);
}
