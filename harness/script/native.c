#include "script/native.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/tarball.h"
#include "base/units.h"
#include "collectors/live/counters.h"
#include "model/reading_kinds.h"
#include "os/os.h"
#include "plan/flags.h"
#include "plan/placement/seating.h"
#include "script/limits.h"
#include "script/options.h"
#include "script/values.h"

static int parse(lua_State *lua)
{
    static const char *const units[] = {
        [UNIT_SECONDS] = "time",          [UNIT_SHARE] = "share", [UNIT_BYTES] = "size",
        [UNIT_BYTES_PER_SECOND] = "rate", [UNIT_COUNT] = "count", NULL};
    struct error err;
    double value;
    if (!units_parse(luaL_checkoption(lua, 1, NULL, units), luaL_checkstring(lua, 2), &value, &err))
        return values_give_failure(lua, &err);
    lua_pushnumber(lua, value);
    return 1;
}

static int split(lua_State *lua)
{
    struct error err;
    struct words words = {0};
    if (words_split(luaL_checkstring(lua, 1), &words, &err))
        return values_give_words(lua, &words);
    words_release(&words);
    return values_give_failure(lua, &err);
}

static int nearest(lua_State *lua)
{
    const char *typed = luaL_checkstring(lua, 2);
    struct words candidates = values_take_words(lua, 1);
    lua_pushstring(lua, words_nearest(&candidates, typed));
    words_release(&candidates);
    return 1;
}

static int gcs(lua_State *lua)
{
    struct words names = {0};
    flags_list_gcs(&names);
    return values_give_words(lua, &names);
}

static int options(lua_State *lua)
{
    json_t *rows = options_describe();
    values_push_json(lua, rows);
    json_decref(rows);
    return 1;
}

static int readings(lua_State *lua)
{
    json_t *kinds = json_array();
    for (const struct reading_kind *kind = reading_kinds; kind->name; kind++)
        json_array_append_new(
            kinds, json_pack("{ss ss ss ss sb}", "name", kind->name, "short_names",
                             kind->short_names, "unit", reading_unit_names[kind->unit], "need",
                             reading_need_names[kind->need], "less_is_worse", kind->less_is_worse));
    values_push_json(lua, kinds);
    json_decref(kinds);
    return 1;
}

static int counters(lua_State *lua)
{
    struct words names = {0};
    counters_list_names(&names);
    return values_give_words(lua, &names);
}

static int is_counter(lua_State *lua)
{
    lua_pushboolean(lua, counters_is_name(luaL_checkstring(lua, 1)));
    return 1;
}

static int shipped(lua_State *lua)
{
    return values_give_text(lua, files_shipped(luaL_checkstring(lua, 1)));
}

static int find_file(lua_State *lua)
{
    const char *path = luaL_checkstring(lua, 1);
    return values_give_text(lua, access(path, R_OK) == 0 ? realpath(path, NULL) : NULL);
}

static int make_folder(lua_State *lua)
{
    struct error err;
    const char *path = luaL_checkstring(lua, 1);
    if (!files_make_folder(path, &err))
        return values_give_failure(lua, &err);
    return values_give_text(lua, realpath(path, NULL));
}

static int remove_scratch_folder(lua_State *lua)
{
    files_remove_folder(lua_touserdata(lua, 1));
    return 0;
}

/* It lasts as long as this Lua state. */
static int scratch_folder(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"__gc", remove_scratch_folder}, {NULL, NULL}};
    os_watch_interrupts(); /* or Ctrl-C would leave it behind */
    const char *parent = files_temporary_folder();
    char *path = values_new_object(lua, "tare.scratch", PATH_MAX, methods);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    snprintf(path, PATH_MAX, "%s/tare-XXXXXX", parent);
    if (mkdtemp(path))
        return values_give_text(lua, realpath(path, NULL));
    struct error err;
    error_set(&err, "cannot create a folder in %s: %m; set TMPDIR", parent);
    *path = '\0';
    return values_give_failure(lua, &err);
}

static int check_pattern(lua_State *lua)
{
    struct error err;
    struct pattern *pattern = pattern_create(luaL_checkstring(lua, 1), &err);
    if (!pattern)
        return values_give_failure(lua, &err);
    pattern_destroy(pattern);
    lua_pushboolean(lua, true);
    return 1;
}

static int check_placement(lua_State *lua)
{
    struct error err;
    struct policy policy;
    if (!policy_parse(luaL_checkstring(lua, 1), &policy, &err))
        return values_give_failure(lua, &err);
    lua_pushstring(lua, policy_name(&policy));
    return 1;
}

static int machine(lua_State *lua)
{
    struct error err;
    struct placement *placement = placement_create(&err);
    if (!placement)
        return values_give_failure(lua, &err);
    json_t *description = placement_describe(placement);
    json_object_set_new(description, "allowed_pus",
                        json_integer(placement_cpu_allowance(placement)));
    placement_destroy(placement);
    values_push_json(lua, description);
    json_decref(description);
    return 1;
}

static int quote(lua_State *lua)
{
    struct words words = values_take_words(lua, 1);
    char *line = words_quote(&words);
    words_release(&words);
    return values_give_text(lua, line);
}

static int tail(lua_State *lua)
{
    int lines = (int)luaL_checkinteger(lua, 2);
    return values_give_text(lua, files_tail_of(luaL_checkstring(lua, 1), lines));
}

static int check_output(lua_State *lua)
{
    struct error err;
    if (!files_check_output(luaL_checkstring(lua, 1), &err))
        return values_give_failure(lua, &err);
    lua_pushboolean(lua, true);
    return 1;
}

static int write_tarball(lua_State *lua)
{
    const char *path = luaL_checkstring(lua, 1), *top = luaL_checkstring(lua, 2);
    lua_settop(lua, 3);
    json_t *files = values_to_json(lua, TEXT_AS_BYTES);
    struct error err;
    bool ok = tarball_write(path, top, files, &err);
    json_decref(files);
    return ok ? values_give_text(lua, realpath(path, NULL)) : values_give_failure(lua, &err);
}

static int usable_memory(lua_State *lua)
{
    lua_pushnumber(lua, os_usable_memory_bytes());
    return 1;
}

static int allow_seconds(lua_State *lua)
{
    limits_allow_seconds(lua, luaL_checknumber(lua, 1));
    return 0;
}

static int format(lua_State *lua)
{
    static const char *const units[] = {"time", "size", NULL};
    bool is_time = luaL_checkoption(lua, 1, NULL, units) == 0;
    double value = luaL_checknumber(lua, 2);
    lua_pushstring(lua, (is_time ? units_seconds(value) : units_bytes(value)).text);
    return 1;
}

static int array(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    values_mark_array(lua);
    return 1;
}

int native_open(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"parse", parse},
        {"split", split},
        {"nearest", nearest},
        {"gcs", gcs},
        {"options", options},
        {"readings", readings},
        {"counters", counters},
        {"is_counter", is_counter},
        {"shipped", shipped},
        {"find_file", find_file},
        {"make_folder", make_folder},
        {"scratch_folder", scratch_folder},
        {"check_pattern", check_pattern},
        {"check_placement", check_placement},
        {"machine", machine},
        {"quote", quote},
        {"tail", tail},
        {"check_output", check_output},
        {"write_tarball", write_tarball},
        {"usable_memory", usable_memory},
        {"allow_seconds", allow_seconds},
        {"array", array},
        {"format", format},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    native_add_jdks(lua);
    native_add_processes(lua);
    native_add_gclog(lua);
    native_add_jfr(lua);
    return 1;
}
