/* Keeps a scenario from running for ever or taking all memory, and lets Ctrl-C end it. */
#pragma once

#include <lua.h>

lua_State *limits_open_state(void);
void limits_close_state(lua_State *lua);

/* Before each call from C: the default time is allowed, from now. */
void limits_begin_call(lua_State *lua);
/* How long a user's code may compute between two waits. Very short times are rounded up. */
void limits_allow_seconds(lua_State *lua, double seconds);
void limits_note_wait(lua_State *lua);

/* The same message, unless it is Lua's terse one for a lack of memory. */
const char *limits_explain(const char *message);
