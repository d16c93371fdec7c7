/* The C functions that the Lua side may call, as the module "tare.native". */
#pragma once

#include <lua.h>

int native_open(lua_State *lua);
