/* Lua's tables cross into C as JSON values, so that only this folder handles a Lua state. */
#include "script/script.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "base/units.h"
#include "model/codec.h"
#include "os/os.h"
#include "script/limits.h"
#include "script/native.h"
#include "script/values.h"

#define SHORTEST_TEST_WITH_GARBAGE_SECONDS 0.01
#define LOADER "tare.loader"

struct call {
    const char *module, *function;
    const char *text; /* the arguments, each if not NULL */
    const json_t *argument;
    enum text_rule text_rule; /* for the result */
    json_t *result;
};

static void open_libraries(lua_State *lua)
{
    luaL_openlibs(lua);
    luaL_requiref(lua, "tare.native", native_open, false);
    lua_getglobal(lua, "package");
    char *shipped = files_shipped("");
    lua_pushfstring(lua, "%slua/?.lua;%sscenarios/?.lua", shipped, shipped);
    free(shipped);
    lua_setfield(lua, -2, "path");
}

static int call_protected(lua_State *lua)
{
    struct call *call = lua_touserdata(lua, 1);
    if (lua_getglobal(lua, "require") == LUA_TNIL)
        open_libraries(lua);
    lua_getglobal(lua, "require");
    lua_pushstring(lua, call->module);
    lua_call(lua, 1, 1);
    lua_getfield(lua, -1, call->function);
    int below_arguments = lua_gettop(lua);
    if (call->text)
        lua_pushstring(lua, call->text);
    if (call->argument)
        values_push_json(lua, call->argument);
    lua_call(lua, lua_gettop(lua) - below_arguments, 1);
    call->result = values_to_json(lua, call->text_rule);
    return 0;
}

/* What was raised is a text, or a table with a message and perhaps an exit code. */
static void take_error(lua_State *lua, struct error *err)
{
    enum exit_code code = EXIT_BAD_INPUT;
    if (lua_istable(lua, -1)) {
        if (lua_getfield(lua, -1, "code") == LUA_TNUMBER)
            code = (enum exit_code)lua_tointeger(lua, -1);
        lua_getfield(lua, -2, "message");
    }
    error_write(err, code, "%s",
                lua_isstring(lua, -1) ? limits_explain(lua_tostring(lua, -1)) : "a Lua error");
}

static json_t *call_in(lua_State *lua, struct call call, struct error *err)
{
    limits_begin_call(lua);
    lua_pushcfunction(lua, call_protected);
    lua_pushlightuserdata(lua, &call);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK)
        take_error(lua, err);
    lua_settop(lua, 0);
    return call.result;
}

static json_t *call_once(struct call call, struct error *err)
{
    lua_State *lua = limits_open_state();
    json_t *result = call_in(lua, call, err);
    limits_close_state(lua);
    return result;
}

static double count_evidence(const struct evidence_rule *rule, const char *path,
                             int64_t from_epoch_ns, int64_t to_epoch_ns, struct error *err)
{
    json_t *launch =
        json_pack("{sI sf sf}", "counter", (json_int_t)rule->counter_number, "from",
                  (double)from_epoch_ns / NS_PER_SECOND, "to", (double)to_epoch_ns / NS_PER_SECOND);
    json_t *answer =
        call_in(rule->script,
                (struct call){"tare.evidence", "count", .text = path, .argument = launch}, err);
    double count = answer ? json_number_value(answer) : -1;
    json_decref(launch);
    json_decref(answer);
    return count;
}

static void close_script(void *lua)
{
    limits_close_state(lua);
}

static bool add_comparison(struct plan *plan, const json_t *table, lua_State *lua,
                           struct error *err)
{
    plan->comparisons = memory_grow(plan->comparisons, plan->count, sizeof *plan->comparisons);
    struct comparison_plan *added = &plan->comparisons[plan->count++];
    *added = (struct comparison_plan){0};
    if (!codec_read(&comparison_plan_shape, table, added, err))
        return error_context(err, "tare's own Lua made a plan that it cannot read");
    for (struct arm *arm = added->arms; arm < added->arms + added->arm_count; arm++)
        for (size_t i = 0; i < arm->profiler.evidence_count; i++) {
            arm->profiler.evidence[i].count = count_evidence;
            arm->profiler.evidence[i].script = lua;
        }
    return true;
}

/* The plan owns the state from here on. */
static json_t *load_into(struct plan *plan, lua_State *lua, struct call call, struct error *err)
{
    plan->scripts = memory_grow(plan->scripts, plan->script_count, sizeof(void *));
    plan->scripts[plan->script_count++] = lua;
    plan->close_script = close_script;
    json_t *asked = call_in(lua, call, err);
    secrets_learn_document(asked);
    const json_t *comparisons = json_object_get(asked, "comparisons");
    for (size_t i = 0; asked && i < json_array_size(comparisons); i++)
        if (!add_comparison(plan, json_array_get(comparisons, i), lua, err)) {
            json_decref(asked);
            asked = NULL;
        }
    lua_gc(lua, LUA_GCCOLLECT);
    return asked;
}

bool script_load_options(const json_t *settings, struct plan *plan, struct error *err)
{
    json_t *asked = load_into(plan, limits_open_state(),
                              (struct call){LOADER, "load_options", .argument = settings}, err);
    bool loaded = asked != NULL;
    json_decref(asked);
    return loaded;
}

static json_t *run_test(const struct run_test *test, const char *folder, struct error *err)
{
    json_t *number = json_integer((json_int_t)test->number);
    json_t *entry = call_in(test->scenario,
                            (struct call){LOADER, "run_test", .text = folder, .argument = number,
                                          .text_rule = TEXT_AS_UTF8},
                            err);
    json_decref(number);
    if (document_get_text(entry, "reason"))
        json_object_set_new(entry, "reason",
                            document_text(limits_explain(document_get_text(entry, "reason"))));
    /* A JVM's peak RSS is never below tare's own size at the time of its launch. */
    if (document_get_number(entry, "seconds") > SHORTEST_TEST_WITH_GARBAGE_SECONDS) {
        lua_gc(test->scenario, LUA_GCCOLLECT);
        os_return_free_memory();
    }
    return entry;
}

static void add_tests(lua_State *lua, const json_t *list, size_t comparisons_before,
                      struct run_tests *tests)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *test = json_array_get(list, i);
        tests->items = memory_grow(tests->items, tests->count, sizeof *tests->items);
        tests->items[tests->count++] = (struct run_test){
            .name = text_copy(document_get_text(test, "name")),
            .jdk_version = text_copy(document_get_text(test, "jdk_version")),
            .comparisons_before =
                comparisons_before + (size_t)document_get_number(test, "comparisons_before"),
            .scenario = lua,
            .number = i + 1,
            .run = run_test,
        };
    }
}

bool script_load_scenario(const char *path, const json_t *settings, struct plan *plan,
                          struct run_tests *tests, struct words *inputs, struct error *err)
{
    lua_State *lua = limits_open_state();
    size_t comparisons_before = plan->count;
    json_t *asked = load_into(
        plan, lua, (struct call){LOADER, "load_scenario", .text = path, .argument = settings}, err);
    add_tests(lua, json_object_get(asked, "tests"), comparisons_before, tests);
    const json_t *paths = json_object_get(asked, "inputs");
    for (size_t i = 0; i < json_array_size(paths); i++)
        words_add(inputs, json_string_value(json_array_get(paths, i)));
    bool loaded = asked != NULL;
    json_decref(asked);
    return loaded;
}

void script_release_tests(struct run_tests *tests)
{
    for (size_t i = 0; i < tests->count; i++) {
        free(tests->items[i].name);
        free(tests->items[i].jdk_version);
    }
    free(tests->items);
    *tests = (struct run_tests){0};
}

json_t *script_list(const char *kind, struct error *err)
{
    return call_once((struct call){LOADER, "list", .text = kind}, err);
}

json_t *script_call(const char *module, const char *function, const json_t *argument,
                    struct error *err)
{
    os_watch_interrupts();
    return call_once(
        (struct call){module, function, .argument = argument, .text_rule = TEXT_AS_UTF8}, err);
}

bool script_print(const char *module, const char *function, const json_t *settings, FILE *out,
                  struct error *err)
{
    json_t *text = call_once((struct call){module, function, .argument = settings}, err);
    bool ok = text != NULL;
    if (ok)
        fputs(json_string_value(text), out);
    json_decref(text);
    return ok;
}
