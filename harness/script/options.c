#include "script/options.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/plan.h"

#define SCHEDULE_CHOICE(NAME, name) "|" #name

/* A default stands in brackets at the end of the help. */
/* clang-format off */
#define SWITCH(name, who, ...) {name, OPTION_SWITCH, .traits = (who), .help = __VA_ARGS__}
#define TEXT(name, value, who, ...) {name, OPTION_TEXT, 0, value, .traits = (who), .help = __VA_ARGS__}
#define LIST(name, value, who, text, ...) \
    {name, OPTION_LIST, 0, value, .traits = (who), .help = text "; may repeat", __VA_ARGS__}
#define WITH_DEFAULT(text, value) text " (" value ")", .fallback = value
#define NOTHING_MORE .key = NULL

#define SHARED (OF_OVERHEAD | OF_VERSUS)
#define OF_A_LAUNCH (SHARED | OF_ARM)
#define LIMIT (SHARED | OF_RUN | AN_AXIS | IN_THE_PLAN)

const struct option_spec request_options[] = {
    LIST("workload", "NAME|FILE", OF_A_LAUNCH | AN_AXIS,
         "what to run: a name (alloc-storm), a class, a .java file or a JMH jar",
         .in_lua = "`{ name, key = value }` also sets its parameters."),
    TEXT("workloads", "LIST", SHARED | ONLY_IN_LUA, "another name for `workload`"),
    LIST("set", "KEY=VALUE", OF_A_LAUNCH, "change a parameter of each workload that has it",
         .in_lua = "It is a table, as in `{ threads = 2 }`."),
    LIST("class-path", "PATH", OF_A_LAUNCH, "where the classes of your own workload are",
         .in_lua = "It may also stand inside [the workload's table](workloads.md)."),
    LIST("maven", "GROUP:NAME:VERSION", OF_A_LAUNCH, "a library to add to that class path", NOTHING_MORE),
    TEXT("benchmark", "REGEX", SHARED, "which of a JMH jar's benchmarks to run (all)"),
    TEXT("command", "WORDS", OF_A_LAUNCH | ONLY_IN_LUA, "your own command, in place of a workload",
         .in_lua = "It is text or a list of words, as in `{ \"java\", \"-jar\", \"app.jar\" }`."),
    TEXT("iterations", "REGEX", SHARED,
         "the times that your command prints; or dacapo, renaissance"),
    TEXT("iteration-unit", "UNIT", SHARED, "the unit of those times, if it is not printed"),
    TEXT("url", "URL|PATH", SHARED, "your command is a server; send it requests for this",
         .in_lua = "See [services](services.md)."),
    LIST("rate", "N", SHARED, "requests a second (tare finds one); several make a curve", NOTHING_MORE),
    TEXT("method", "NAME", SHARED, "the requests' method (GET, or with a body POST)"),
    LIST("header", "'NAME: VALUE'", SHARED, "a header of each request, kept secret", NOTHING_MORE),
    TEXT("body", "TEXT|@FILE", SHARED, "the body of each request"),
    TEXT("mix", "FILE", SHARED, "weighted requests to send, as in: 70 GET /owners/1"),
    TEXT("connections", "N", SHARED, "the most requests under way at once (32 a core)"),
    TEXT("load", "'COMMAND'", SHARED, "run this against the server, in place of tare's requests"),
    TEXT("ready", "'COMMAND'|URL", SHARED, "this succeeds once the server is up ({port} is open)"),
    TEXT("requests", "REGEX", SHARED, "the count of requests that the load prints (wrk's, ab's)"),

    LIST("profiler", "NAME", OF_A_LAUNCH | AN_AXIS, "a profiler (for overhead, jfr unless flags are given)",
         .in_lua = "It is a name or [a table](profilers.md#in-lua)."),
    TEXT("profilers", "LIST", SHARED | ONLY_IN_LUA, "another name for `profiler`"),
    LIST("interval", "TIME|SIZE", SHARED, "the gap between samples; several make a cost curve",
         .in_lua = "A profiler's own interval comes first."),
    SWITCH("attach", SHARED, "start the profiler in a JVM that is running"),
    TEXT("flags", "'FLAGS'", OF_A_LAUNCH | AN_AXIS, "JVM flags or an agent, for the profiled side or an arm",
         .in_lua = "Flags are text, or a list with one flag in each item."),
    TEXT("evidence", "FILE", OF_A_LAUNCH | AN_AXIS, "a file that such an agent must write"),
    TEXT("period", "TIME", SHARED, "how often the agent does its periodic work, which a window must span"),
    TEXT("baseline", "NAME", OF_OVERHEAD | AN_AXIS, "a profiler for the other side (none)"),
    TEXT("baseline-flags", "'FLAGS'", OF_OVERHEAD | AN_AXIS, "JVM flags for the other side"),

    TEXT("jvm", "TABLE", SHARED | ONLY_IN_LUA,
         "a table of `jdk`, `gc`, `heap`, `allocator` and the `flags` of every launch"),
    LIST("jdk", "VERSION|PATH", OF_A_LAUNCH | AN_AXIS, "which JDK (JAVA_HOME, or PATH's)", NOTHING_MORE),
    LIST("gc", "NAME", OF_A_LAUNCH | AN_AXIS, "serial, parallel, cms, g1, z or shenandoah", NOTHING_MORE),
    LIST("heap", "SIZE", OF_A_LAUNCH | AN_AXIS, "a fixed heap (the workload's own)",
         .in_lua = "For `tare.versus`, `\"2x\"` is twice [the smallest that works](versus.md#cost-against-the-heap)."),
    TEXT("jvm-flags", "'FLAGS'", SHARED | AN_AXIS, "JVM flags for every launch"),
    LIST("env", "NAME=VALUE", OF_A_LAUNCH, "a variable for every launch; {flags} in it stands for the JVM's flags",
         .in_lua = "It may be a table, as in `{ TZ = \"UTC\" }`."),
    LIST("allocator", "NAME[:OPTIONS]", OF_A_LAUNCH | AN_AXIS, "the native allocator: system or jemalloc",
         .in_lua = "See [jemalloc](machines.md#jemalloc)."),
    LIST("placement", "POLICY", OF_A_LAUNCH | AN_AXIS, "which cores and memory (auto)",
         .in_lua = "See [the policies](machines.md#placement)."),
    TEXT("cores", "N", OF_A_LAUNCH | AN_AXIS, "cores for each launch (the workload's threads)"),
    TEXT("schedule", &SCHEDULES(SCHEDULE_CHOICE)[1], SHARED | AN_AXIS | IN_THE_PLAN,
         "how the launches share the machine (tare chooses)"),
    TEXT("trade", "auto|on|off", OF_OVERHEAD | AN_AXIS | IN_THE_PLAN,
 "pass the profiler between two warm JVMs; on also aims for its running cost (auto)"),
    TEXT("side-by-side", "N", SHARED | AN_AXIS | IN_THE_PLAN,
         WITH_DEFAULT("run this many pairs at once, on separate L3 caches", "1"),
         .unit = "count", .least = "1", .most = "1024"),
    LIST("counter", "NAME", SHARED, "a PAPI or perf event to count (instructions and cycles)",
         .key = "counters"),
    LIST("probe", "memory|native", SHARED, "readings to ask of each JVM after its window (memory, for a server)",
         .key = "probes", .in_lua = "See [readings](budgets.md#memory)."),

    TEXT("warmup", "TIME", LIMIT | OF_CALIBRATE, "warm up for this long, and not until settled",
         .unit = "time", .most = "24h"),
    TEXT("window", "TIME", LIMIT | OF_CALIBRATE, "the length of each timed window (tare chooses)",
         .unit = "time", .least = "10ms", .most = "24h"),
    /* One pair would give an estimate with no interval. */
    TEXT("pairs", "N", LIMIT | OF_CALIBRATE, "run exactly this many pairs, however precise",
         .unit = "count", .least = "2", .most = "10000"),
    TEXT("precision", "SHARE", LIMIT | OF_CALIBRATE,
         WITH_DEFAULT("stop once the interval is this narrow on each side", "0.5%"),
         .unit = "share", .least = "0.001%", .most = "100%"),
    TEXT("max-time", "TIME", LIMIT | OF_CALIBRATE,
         WITH_DEFAULT("the time limit for each comparison", "2m"),
         .unit = "time", .least = "1s", .most = "240h"),
    TEXT("timeout", "TIME", LIMIT,
         WITH_DEFAULT("a JVM has hung after this; your own command, after the time limit", "20s"),
         .unit = "time", .least = "1s", .most = "240h"),
    TEXT("arms", "LIST", OF_VERSUS | ONLY_IN_LUA, "the launches to compare, each a table; the first is the baseline"),
    TEXT("metric", "READING", OF_VERSUS | AN_AXIS,
         "what to rank by, such as cpu, rss, pauses, worst-pause, full-gcs or stalls (time)"),
    TEXT("budget", "LIMITS", SHARED | AN_AXIS, "exit with 1 above this: 2%, or cpu=5%,rss=50m,p99<10ms",
         .in_lua = "It may be [a table](budgets.md), as in `{ time = \"2%\", rss = \"50m\" }`."),
    SWITCH("strict", LIMIT, "an undecided budget exits with 1, not 4"),
    SWITCH("allow-undecided", LIMIT, "an undecided budget passes"),
    SWITCH("explain", SHARED | OF_RUN | AN_AXIS | IN_THE_PLAN,
           "then sample both sides in more launches, to say which code costs more"),
    SWITCH("bisect", LIMIT, "exit for git bisect run; an undecided budget gets four times the time limit",
         .in_lua = "In a scenario it only gives that time; `tare run --bisect` gives the exit codes too."),

    TEXT("name", "TEXT", OF_A_LAUNCH, "the comparisons' name in the result (made from what is compared)"),
    SWITCH("rank", OF_OVERHEAD, "list the comparisons from the worst to the best"),
    {0},
};
/* clang-format on */

char *options_key(const struct option_spec *option)
{
    char *key = text_copy(option->key ? option->key : option->name);
    for (char *dash = key; (dash = strchr(dash, '-'));)
        *dash = '_';
    return key;
}

json_t *options_describe(void)
{
    static const struct {
        const char *name;
        enum option_trait trait;
    } traits[] = {{"overhead", OF_OVERHEAD},
                  {"versus", OF_VERSUS},
                  {"arm", OF_ARM},
                  {"is_axis", AN_AXIS},
                  {"is_planned", IN_THE_PLAN}};
    json_t *rows = json_array();
    for (const struct option_spec *option = request_options; option->name; option++) {
        char *key = options_key(option);
        json_t *row =
            json_pack("{ss ss* ss ss* ss* ss* ss* ss*}", "key", key, "value", option->value, "help",
                      option->help, "in_lua", option->in_lua, "unit", option->unit, "least",
                      option->least, "most", option->most, "fallback", option->fallback);
        for (size_t i = 0; i < COUNT_OF(traits); i++)
            json_object_set_new(row, traits[i].name,
                                json_boolean(option->traits & traits[i].trait));
        json_array_append_new(rows, row);
        free(key);
    }
    return rows;
}
