#include "base/document.h"
#include "cli/measuring.h"
#include "reports/terminal/terminal.h"

struct settings {
    struct measuring_settings measuring;
    struct words workloads, set, profilers, intervals, jdks, gcs, counters;
    const char *flags, *evidence, *baseline, *baseline_flags, *jvm_flags, *heap, *period;
    const char *budget, *schedule, *cores, *side_by_side, *name;
    struct words class_path, maven, placements, allocators;
    const char *benchmark, *iterations, *iteration_unit, *load, *ready, *requests;
    bool attach, rank, details, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"workload", OPTION_LIST, AT(workloads), "NAME|FILE",
     "a name (alloc-storm), a class, a .java file or a JMH jar; may repeat"},
    {"set", OPTION_LIST, AT(set), "KEY=VALUE", "change a workload's parameter; may repeat"},
    {"class-path", OPTION_LIST, AT(class_path), "PATH", "for a workload of your own; may repeat"},
    {"maven", OPTION_LIST, AT(maven), "GROUP:NAME:VERSION", "a library for it; may repeat"},
    {"benchmark", OPTION_TEXT, AT(benchmark), "REGEX", "which of a JMH jar's to run (all)"},
    {"iterations", OPTION_TEXT, AT(iterations), "REGEX",
     "the times that your command prints; or dacapo, renaissance"},
    {"iteration-unit", OPTION_TEXT, AT(iteration_unit), "UNIT", "of those times, if not printed"},
    {"load", OPTION_TEXT, AT(load), "'COMMAND'", "your command is a server; run this against it"},
    {"ready", OPTION_TEXT, AT(ready), "'COMMAND'|URL", "succeeds once it is up ({port} is open)"},
    {"requests", OPTION_TEXT, AT(requests), "REGEX",
     "the count that the load prints (wrk's, ab's)"},
    {"profiler", OPTION_LIST, AT(profilers), "NAME", "what to weigh (jfr); may repeat"},
    {"interval", OPTION_LIST, AT(intervals), "TIME|SIZE",
     "between samples; several make a cost curve"},
    {"attach", OPTION_SWITCH, AT(attach), NULL, "start the profiler in a JVM that is running"},
    {"flags", OPTION_TEXT, AT(flags), "'FLAGS'", "JVM flags or an agent for the profiled side"},
    {"evidence", OPTION_TEXT, AT(evidence), "FILE", "a file that such an agent must write"},
    {"period", OPTION_TEXT, AT(period), "TIME", "of its periodic work, which a window must span"},
    {"baseline", OPTION_TEXT, AT(baseline), "NAME", "a profiler for the other side (none)"},
    {"baseline-flags", OPTION_TEXT, AT(baseline_flags), "'FLAGS'", "JVM flags for the other side"},
    {"jvm-flags", OPTION_TEXT, AT(jvm_flags), "'FLAGS'", "JVM flags for both sides"},
    {"jdk", OPTION_LIST, AT(jdks), "VERSION|PATH", "which JDK (JAVA_HOME, or PATH's); may repeat"},
    {"gc", OPTION_LIST, AT(gcs), "NAME", "serial, parallel, cms, g1, z or shenandoah; may repeat"},
    {"heap", OPTION_TEXT, AT(heap), "SIZE", "a fixed heap for both sides (the workload's own)"},
    {"counter", OPTION_LIST, AT(counters), "NAME", "a PAPI or perf event to count; may repeat"},
    {"budget", OPTION_TEXT, AT(budget), "SHARE",
     "exit with 1 above this; for latency, p50=5%,p99=20%"},
    {"schedule", OPTION_TEXT, AT(schedule), "duet|sequential", "run the sides together or in turn"},
    {"cores", OPTION_TEXT, AT(cores), "N", "cores for each side (the workload's threads)"},
    {"placement", OPTION_LIST, AT(placements), "POLICY",
     "which cores and memory (auto); may repeat"},
    {"side-by-side", OPTION_TEXT, AT(side_by_side), "N",
     "run N pairs at once, on separate L3 caches"},
    {"allocator", OPTION_LIST, AT(allocators), "NAME[:OPTIONS]",
     "system or jemalloc, for both sides; may repeat"},
    {"name", OPTION_TEXT, AT(name), "TEXT", "the comparisons' name in the result"},
    MEASURING_OPTIONS,
    {"rank", OPTION_SWITCH, AT(rank), NULL, "list the comparisons from the worst to the best"},
    {"details", OPTION_SWITCH, AT(details), NULL, "show each side's readings in a matrix too"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print the result as JSON"},
    {0},
};

static bool load_plan(const struct arguments *arguments, struct plan *plan, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (arguments->operands.count)
        return error_input(err,
                           "\"%s\" is not an option; name a workload with --workload, or put your "
                           "own java command after --",
                           arguments->operands.items[0]);
    const struct script_setting request[] = {
        {"workload", .list = &settings->workloads},
        {"set", .list = &settings->set},
        {"command", .list = &arguments->after_dashes},
        {"class_path", .list = &settings->class_path},
        {"maven", .list = &settings->maven},
        {"benchmark", .text = settings->benchmark},
        {"iterations", .text = settings->iterations},
        {"iteration_unit", .text = settings->iteration_unit},
        {"load", .text = settings->load},
        {"ready", .text = settings->ready},
        {"requests", .text = settings->requests},
        {"rank", .is_true = settings->rank},
        {"profiler", .list = &settings->profilers},
        {"interval", .list = &settings->intervals},
        {"attach", .is_true = settings->attach},
        {"flags", .text = settings->flags},
        {"evidence", .text = settings->evidence},
        {"period", .text = settings->period},
        {"baseline", .text = settings->baseline},
        {"baseline_flags", .text = settings->baseline_flags},
        {"jvm_flags", .text = settings->jvm_flags},
        {"jdk", .list = &settings->jdks},
        {"gc", .list = &settings->gcs},
        {"heap", .text = settings->heap},
        {"counters", .list = &settings->counters},
        {"budget", .text = settings->budget},
        {"schedule", .text = settings->schedule},
        {"cores", .text = settings->cores},
        {"placement", .list = &settings->placements},
        {"side_by_side", .text = settings->side_by_side},
        {"allocator", .list = &settings->allocators},
        {"name", .text = settings->name},
        MEASURING_SCRIPT_SETTINGS(&settings->measuring),
        {0},
    };
    return script_load_options(request, plan, err);
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    struct plan plan = {0};
    json_t *result = NULL;
    enum exit_code code =
        load_plan(arguments, &plan, err)
            ? measuring_run(&plan, arguments, (struct run_options){0}, &result, err)
            : err->code;
    if (result && settings->json) {
        terminal_print_verdicts(result, stderr);
        terminal_print_footer(result, "", stderr);
        document_print(result, stdout);
    } else if (result) {
        terminal_print(result, settings->details, stdout);
    }
    json_decref(result);
    plan_release(&plan);
    return code;
}

const struct command overhead_command = {
    .name = "overhead",
    .summary = "Measure what a profiler costs, with an interval that holds",
    .operands = "[-- java ARGUMENT...]",
    .example = "tare overhead --workload h2 --profiler jfr:profile --budget 5%",
    .options = options,
    .settings_size = sizeof(struct settings),
    .takes_command = true,
    .run = run,
};
