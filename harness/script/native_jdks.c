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

static double number_field(lua_State *lua, int index, const char *key)
{
    lua_getfield(lua, index, key);
    double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

static struct jvm_settings heap_at(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    lua_getfield(lua, index, "is_given");
    return (struct jvm_settings){.heap_is_given = lua_toboolean(lua, -1),
                                 .heap_bytes = number_field(lua, index, "bytes"),
                                 .initial_heap_bytes = number_field(lua, index, "initial_bytes"),
                                 .is_untimed = true};
}

static int heap_flags(lua_State *lua)
{
    struct jvm_settings settings = heap_at(lua, 1);
    struct words users = values_take_words(lua, 2), flags = {0};
    flags_add_heap(&settings, &users, &flags);
    words_release(&users);
    return values_give_words(lua, &flags);
}

static int own_flags(lua_State *lua)
{
    struct jvm_settings settings = heap_at(lua, 3);
    settings.jdk = check_jdk(lua);
    settings.gc = luaL_optstring(lua, 2, NULL);
    struct words users = values_take_words(lua, 4), flags = {0};
    flags_add(&settings, &users, &flags);
    words_release(&users);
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
        {"find_jdk", find_jdk},       {"list_jdks", list_jdks},
        {"has_gc", has_gc},           {"gc_flags", gc_flags},
        {"heap_flags", heap_flags},   {"own_flags", own_flags},
        {"selected_gc", selected_gc}, {NULL, NULL},
    };
    values_new_object(lua, "tare.jdks", sizeof(struct jdks), methods);
    luaL_setfuncs(lua, functions, 1);
}
