/* The C functions that the Lua side may call, as the module "tare.native". */
#pragma once

#include <lua.h>

int native_open(lua_State *lua);

/* Each adds its functions to the table on top of the stack. */
void native_add_jdks(lua_State *lua);
void native_add_processes(lua_State *lua);
void native_add_gclog(lua_State *lua);
void native_add_jfr(lua_State *lua);
