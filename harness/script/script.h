/* The Lua boundary. Scenarios and command lines are checked and expanded by the same Lua code, and
 * come back as plain data: the plan keeps each Lua state only to run tests and count evidence. */
#pragma once

#include "run/run.h"

/* Both add comparisons to the plan. The settings have the keys of tare.overhead; for a scenario,
 * they replace its own. Errors name the file, the line and the nearest valid word. */
bool script_load_options(const json_t *settings, struct plan *plan, struct error *err);
/* `inputs` gains the scenario and the files that it read or named. */
bool script_load_scenario(const char *path, const json_t *settings, struct plan *plan,
                          struct run_tests *tests, struct words *inputs, struct error *err);
void script_release_tests(struct run_tests *tests);

/* "workloads" or "profilers", each with its name, summary and perhaps a reason why it cannot run.
 */
json_t *script_list(const char *kind, struct error *err);

/* require(module)[function](argument), with JSON both ways. Any JVM that it leaves is ended. From
 * here on, Ctrl-C raises an error in Lua. An error that Lua does not catch is bad input, unless it
 * is a table with a `code`. */
json_t *script_call(const char *module, const char *function, const json_t *argument,
                    struct error *err);
/* Prints the text that such a function gives. Its argument is the settings, unless they are NULL.
 */
bool script_print(const char *module, const char *function, const json_t *settings, FILE *out,
                  struct error *err);
