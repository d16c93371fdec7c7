/* JFR events as Lua tables. A pool entry becomes one table that its events share, so a thousand
 * samples of one stack cost one stack. */
#include <stdlib.h>

#include "base/units.h"
#include "collectors/readers/jfr/json_lines.h"
#include "collectors/readers/jfr/reader.h"
#include "collectors/readers/jfr/value.h"
#include "script/native.h"
#include "script/values.h"

#define MOST_EVENTS 2000000

/* Places on Lua's stack. */
enum {
    PATH = 1,
    WANTED,
    READING,
    EVENTS,
    COUNTS,
    POOL_ENTRIES
};

/* Lua owns it, so that an error leaks nothing. */
struct reading {
    struct input *input;
    struct jfr_reader *reader;
    struct words missing;
    struct jfr_buffer text;
};

static void push_value(lua_State *lua, struct jfr_value value, int depth);

static void push_text(lua_State *lua, struct jfr_value value)
{
    struct jfr_buffer *text = &((struct reading *)lua_touserdata(lua, READING))->text;
    text->length = 0;
    jfr_add_text(value, JFR_MOST_JSON_BYTES, text);
    lua_pushlstring(lua, text->bytes, text->length);
}

static void push_integer(lua_State *lua, struct jfr_value value)
{
    int64_t ns;
    if (value.field->time == JFR_NOT_TIME)
        lua_pushinteger(lua, jfr_integer(value));
    else if (jfr_nanoseconds(value, &ns))
        lua_pushnumber(lua, (double)ns / NS_PER_SECOND);
    else
        lua_pushnil(lua);
}

static void push_members(lua_State *lua, struct jfr_value parent, int depth)
{
    if (depth > JFR_MOST_JSON_NESTING)
        luaL_error(lua, "an event's constants nest more than %d deep", JFR_MOST_JSON_NESTING);
    luaL_checkstack(lua, 3, NULL);
    lua_newtable(lua);
    /* Before its members, which may lead back to it. */
    if (parent.entry) {
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, POOL_ENTRIES, parent.entry);
    }
    struct jfr_members members = jfr_members(parent);
    for (struct jfr_value member; jfr_next_member(&members, &member);) {
        push_value(lua, member, depth + 1);
        if (parent.kind == JFR_OBJECT)
            lua_setfield(lua, -2, parent.type->fields[members.next - 1].name);
        else
            lua_rawseti(lua, -2, (lua_Integer)members.next);
    }
}

static void push_value(lua_State *lua, struct jfr_value value, int depth)
{
    switch (value.kind) {
    case JFR_NULL:
        lua_pushnil(lua);
        break;
    case JFR_TRUTH:
        lua_pushboolean(lua, jfr_integer(value) != 0);
        break;
    case JFR_INTEGER:
        push_integer(lua, value);
        break;
    case JFR_REAL:
        lua_pushnumber(lua, jfr_real(value));
        break;
    case JFR_TEXT:
        push_text(lua, value);
        break;
    default:
        if (lua_rawgeti(lua, POOL_ENTRIES, value.entry) == LUA_TNIL) {
            lua_pop(lua, 1);
            push_members(lua, value, depth);
        }
    }
}

static void add_count(lua_State *lua, const struct jfr_type *type)
{
    lua_getfield(lua, COUNTS, type->name);
    lua_pushinteger(lua, lua_tointeger(lua, -1) + (lua_Integer)type->count);
    lua_setfield(lua, COUNTS, type->name);
    lua_pop(lua, 1);
}

static void read_chunk(lua_State *lua, struct jfr_chunk *chunk)
{
    struct jfr_metadata *metadata = &chunk->metadata;
    const char *wanted = lua_tostring(lua, WANTED);
    for (size_t i = 0; i < metadata->type_count; i++)
        metadata->types[i].wanted = wanted && strcmp(metadata->types[i].name, wanted) == 0;
    lua_newtable(lua);
    lua_Integer count = luaL_len(lua, EVENTS);
    for (struct jfr_event event; jfr_next_event(chunk, &event);) {
        if (count == MOST_EVENTS)
            luaL_error(lua, "the recording holds more than %d %s events; record fewer", MOST_EVENTS,
                       wanted);
        push_members(lua, jfr_event_value(&event), 0);
        lua_rawseti(lua, EVENTS, ++count);
    }
    lua_settop(lua, COUNTS);
    for (size_t i = 0; i < metadata->type_count; i++)
        if (metadata->types[i].is_event)
            add_count(lua, &metadata->types[i]);
}

static int release(lua_State *lua)
{
    struct reading *reading = lua_touserdata(lua, 1);
    if (reading->reader)
        jfr_reader_destroy(reading->reader);
    input_close(reading->input);
    words_release(&reading->missing);
    free(reading->text.bytes);
    *reading = (struct reading){0};
    return 0;
}

static int read_jfr(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"__gc", release}, {"__close", release}, {NULL, NULL}};
    const char *path = luaL_checkstring(lua, PATH);
    lua_settop(lua, WANTED);
    struct reading *reading = values_new_object(lua, "tare.jfr_reading", sizeof *reading, methods);
    lua_toclose(lua, READING);
    lua_newtable(lua);
    lua_newtable(lua);
    struct error err;
    bool found;
    reading->input = input_open(path, &err);
    if (!reading->input || !input_next(reading->input, &found, &err))
        return values_give_failure(lua, &err);
    reading->reader = jfr_reader_create(reading->input, &reading->missing);
    struct jfr_chunk *chunk;
    bool ok;
    while ((ok = jfr_reader_next(reading->reader, &chunk, &err)) && chunk)
        read_chunk(lua, chunk);
    if (!ok)
        return values_give_failure(lua, &err);
    return 2 + values_give_words(lua, &reading->missing);
}

void native_add_jfr(lua_State *lua)
{
    lua_pushcfunction(lua, read_jfr);
    lua_setfield(lua, -2, "read_jfr");
}
