/* Moves values between C and Lua's stack. */
#pragma once

#include <jansson.h>
#include <lauxlib.h>

#include "base/words.h"

/* Each pushes a function's results, frees what it was given, and returns their number. */
int values_give_words(lua_State *lua, struct words *words);
int values_give_text(lua_State *lua, char *text);
/* nil, the message and the exit code. */
int values_give_failure(lua_State *lua, const struct error *err);

/* The texts of the list at this index. */
struct words values_take_words(lua_State *lua, int index);

/* null becomes nil. */
void values_push_json(lua_State *lua, const json_t *value);

enum text_rule {
    TEXT_AS_BYTES, /* a path or a flag need not be UTF-8 */
    TEXT_AS_UTF8,  /* a document must be */
};
/* Of the value on top of the stack. An empty table is an object, unless it was marked. */
json_t *values_to_json(lua_State *lua, enum text_rule rule);
void values_mark_array(lua_State *lua);

/* Pushes zeroed memory with these methods, among which __gc releases what it holds. */
void *values_new_object(lua_State *lua, const char *kind, size_t size, const luaL_Reg *methods);

/* Raises { interrupted = true } after Ctrl-C. */
void values_raise_if_interrupted(lua_State *lua);
