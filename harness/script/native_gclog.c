/* The GC log reader, for Lua. What it finds is gathered as JSON, so no Lua error can cross it. */
#include "base/units.h"
#include "collectors/readers/gclog/reader.h"
#include "run/summaries.h"
#include "script/native.h"
#include "script/values.h"

#define READER "tare.gclog_reader"

struct reading {
    struct gclog_reader *reader;
    json_t *collections, *sightings; /* since they were last given out */
};

static void take_collection(void *context, const struct gclog_collection *collection)
{
    struct reading *reading = context;
    json_array_append_new(reading->collections, gclog_collection_json(collection));
}

static void take_cause(void *context, const char *cause, bool cancellation,
                       const struct gclog_quote *line)
{
    struct reading *reading = context;
    json_array_append_new(reading->sightings,
                          json_pack("{so sb so sI}", "cause", gc_text_json(cause), "cancellation",
                                    cancellation, "line", gc_text_json(line->text), "line_number",
                                    (json_int_t)line->number));
}

static int give_news(lua_State *lua, struct reading *reading)
{
    values_push_json(lua, reading->collections);
    values_push_json(lua, reading->sightings);
    json_array_clear(reading->collections);
    json_array_clear(reading->sightings);
    return 2;
}

static int feed(lua_State *lua)
{
    struct reading *reading = luaL_checkudata(lua, 1, READER);
    size_t size;
    const char *bytes = luaL_checklstring(lua, 2, &size);
    gclog_reader_feed(reading->reader, bytes, size);
    return give_news(lua, reading);
}

static int finish(lua_State *lua)
{
    struct reading *reading = luaL_checkudata(lua, 1, READER);
    gclog_reader_finish(reading->reader);
    return give_news(lua, reading);
}

static int get_facts(lua_State *lua)
{
    struct reading *reading = luaL_checkudata(lua, 1, READER);
    const struct gclog_facts *facts = gclog_reader_facts(reading->reader);
    json_t *object = json_pack(
        "{ss? sI sI sb sI so}", "gc", facts->jvm.gc, "gc_lines", (json_int_t)facts->gc_lines,
        "lines_not_understood", (json_int_t)facts->lines_not_understood, "pauses_unlogged",
        facts->pauses_unlogged, "stalls", (json_int_t)facts->stalls, "worst_stall_seconds",
        facts->stalls ? gc_seconds_json(facts->worst_stall_ns) : json_null());
    values_push_json(lua, object);
    json_decref(object);
    return 1;
}

static int release(lua_State *lua)
{
    struct reading *reading = luaL_checkudata(lua, 1, READER);
    gclog_reader_destroy(reading->reader);
    json_decref(reading->collections);
    json_decref(reading->sightings);
    return 0;
}

static int new_reader(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"feed", feed}, {"finish", finish}, {"facts", get_facts}, {"__gc", release}, {NULL, NULL}};
    struct reading *reading = values_new_object(lua, READER, sizeof *reading, methods);
    *reading = (struct reading){
        gclog_reader_create((struct gclog_listener){take_collection, take_cause, reading}),
        json_array(), json_array()};
    return 1;
}

/* Lua has no null, so the keys that have one are listed. */
static void list_null_keys(json_t *summary)
{
    json_t *keys = json_array(), *value;
    const char *key;
    json_object_foreach (summary, key, value)
        if (json_is_null(value))
            json_array_append_new(keys, json_string(key));
    json_object_set_new(summary, "null_keys", keys);
}

static int summarize(lua_State *lua)
{
    struct gc_stretch stretch = {(int64_t)(luaL_optnumber(lua, 2, 0) * NS_PER_SECOND),
                                 (int64_t)(luaL_optnumber(lua, 3, 0) * NS_PER_SECOND)};
    struct words paths = values_take_words(lua, 1);
    struct summaries read;
    struct error err;
    bool ok = summaries_read_stretch(&paths, stretch, &read, &err);
    if (ok && read.damage.message[0])
        ok = error_input(&err, "%s", read.damage.message);
    if (ok && read.recordings && read.logs)
        ok = error_input(&err, "these are both a recording and a GC log; give one of the two");
    if (ok) {
        list_null_keys(read.logs ? read.logs : read.recordings);
        values_push_json(lua, read.logs ? read.logs : read.recordings);
    }
    summaries_release(&read);
    words_release(&paths);
    return ok ? 1 : values_give_failure(lua, &err);
}

void native_add_gclog(lua_State *lua)
{
    lua_pushcfunction(lua, summarize);
    lua_setfield(lua, -2, "summarize");
    lua_pushcfunction(lua, new_reader);
    lua_setfield(lua, -2, "gclog_reader");
}
