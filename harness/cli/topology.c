#include "reports/topology.h"
#include "base/document.h"
#include "base/units.h"
#include "cli/command.h"
#include "plan/placement/seating.h"

struct settings {
    const char *xml, *placement, *cores;
    bool svg, json;
};

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
    {"xml", OPTION_TEXT, AT(xml), "FILE", "another machine, as lstopo saves it"},
    {"placement", OPTION_TEXT, AT(placement), "POLICY", "mark where this would put each side"},
    {"cores", OPTION_TEXT, AT(cores), "N", "for each side (the fewest that the placement takes)"},
    {"svg", OPTION_SWITCH, AT(svg), NULL, "draw it as SVG"},
    {"json", OPTION_SWITCH, AT(json), NULL, "print it as JSON"},
    {0},
};

static bool add_placement(const struct settings *settings, const struct placement *placement,
                          json_t *machine, struct error *err)
{
    struct policy policy;
    double cores = 0;
    if (!policy_parse(settings->placement ? settings->placement : "auto", &policy, err) ||
        (settings->cores && !units_parse(UNIT_COUNT, settings->cores, &cores, err)))
        return false;
    if (settings->cores && (cores < 1 || cores > placement_cpu_count(placement)))
        return error_input(err, "--cores must be from 1 to the %d that can be used",
                           placement_cpu_count(placement));
    struct seating seating;
    struct error why_no_duet;
    struct seating_request request = {
        &policy, settings->cores ? (int)cores : policy_cores(&policy, 1), true, 1};
    request.duet = seating_plan(placement, request, &seating, &why_no_duet);
    if (!request.duet && !seating_plan(placement, request, &seating, err))
        return error_context(err, "the placement %s is unavailable", policy_name(&policy));
    json_t *seats = seating_describe(&seating, policy_name(&policy));
    json_object_set_new(seats, "schedule", json_string(request.duet ? "duet" : "sequential"));
    if (!request.duet)
        json_object_set_new(seats, "schedule_reason", document_text(why_no_duet.message));
    json_object_set_new(machine, "placement", seats);
    seating_release(&seating);
    return true;
}

static enum exit_code run(const struct arguments *arguments, struct error *err)
{
    const struct settings *settings = arguments->settings;
    if (!command_takes_no_operands(arguments, err))
        return err->code;
    struct placement *placement =
        settings->xml ? placement_load(settings->xml, err) : placement_create(err);
    if (!placement)
        return err->code;
    json_t *machine = placement_describe(placement);
    bool ok = (!settings->placement && !settings->cores) ||
              add_placement(settings, placement, machine, err);
    if (ok && settings->json)
        document_print(machine, stdout);
    else if (ok)
        (settings->svg ? topology_print_svg
                       : topology_print)(machine, json_object_get(machine, "placement"), stdout);
    json_decref(machine);
    placement_destroy(placement);
    return ok ? EXIT_ALL_HELD : err->code;
}

const struct command topology_command = {
    .name = "topology",
    .summary = "Draw a machine's packages, caches and cores, and where a placement would run",
    .operands = "",
    .example = "tare topology --xml lab.xml --placement cross-l3 --cores 4",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = run,
};
