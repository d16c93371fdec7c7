/* The file of --mix, through its Lua and into C. Nothing is sent. Checks that a bad line gets a
 * message and not a fault in the Lua, and that a mix that is accepted stays on loopback. */
#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <string.h>

#include "load/mix.h"
#include "script/native.h"
#include "script/values.h"
#include "tests/fuzz/fuzz.h"

/* libFuzzer sees only C, so it is told which line of Lua followed which. */
__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t steps[4096];

static void count_line(lua_State *lua, lua_Debug *frame)
{
    static int previous;
    steps[(size_t)(previous * 61 + frame->currentline) % sizeof steps]++;
    previous = frame->currentline;
}

static lua_State *open_lua(void)
{
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    luaL_requiref(lua, "tare.native", native_open, false);
    require(!luaL_dostring(
        lua, "package.path = os.getenv('TARE_LUA') .. '/?.lua'\n"
             "local http = require 'tare.own.http'\n"
             "function read_mix()\n"
             "  return http.put_under_load({ {} }, { mix = 'mix.txt' }, '.')[1].load\n"
             "end"));
    lua_sethook(lua, count_line, LUA_MASKLINE, 0);
    return lua;
}

static void check_mix(const struct mix *mix)
{
    require(mix->count > 0 && mix_pick(mix, mix->count) < mix->count);
    for (size_t i = 0; i < mix->count; i++) {
        const char *host = strstr(mix->requests[i].url, "://") + strlen("://");
        double weight = mix->requests[i].weight_so_far;
        require(isfinite(weight) && weight > 0);
        require(
            !strncmp(host, "localhost:", strlen("localhost:")) ||
            !strncmp(host, "[::1]:", strlen("[::1]:")) ||
            (!strncmp(host, "127.", strlen("127.")) && host[strspn(host, "0123456789.")] == ':'));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lua_State *lua;
    if (!lua)
        lua = open_lua();
    save_as("mix.txt", data, size);
    lua_settop(lua, 0);
    lua_getglobal(lua, "read_mix");
    if (lua_pcall(lua, 0, 1, 0) != LUA_OK) {
        require(lua_istable(lua, -1) && lua_getfield(lua, -1, "message") == LUA_TSTRING);
        require(!strstr(lua_tostring(lua, -1), ".lua:") ||
                memmem(data, size, "lua", strlen("lua")));
        return 0;
    }
    struct words options = values_take_words(lua, 1);
    struct mix mix = mix_from(&options);
    check_mix(&mix);
    mix_release(&mix);
    words_release(&options);
    return 0;
}
