#include "reports/terminal/workload.h"

#include "base/document.h"
#include "reports/readings.h"
#include "reports/wording.h"

static void print_achieved(const json_t *achieved, const struct reading_kind *kind,
                           const char *indent, FILE *out)
{
    const json_t *baseline = json_object_get(achieved, "baseline");
    if (!wording_has_interval(baseline))
        return;
    fprintf(out, "%s%s, on the baseline: ", indent, kind->label);
    wording_print_interval(baseline, reading_format(kind->unit), out);
    if (json_is_number(json_object_get(achieved, "asked")))
        fprintf(out, " of %s asked",
                reading_format(kind->unit)(document_get_number(achieved, "asked")).text);
    fputc('\n', out);
}

static void print_latency(const char *name, const json_t *statistic, const char *indent, FILE *out)
{
    if (!wording_has_interval(json_object_get(statistic, "change")))
        return;
    if (wording_says_nothing(json_object_get(statistic, "change"))) {
        fprintf(out, "%s%-5s has " WORDING_TOO_FEW "; raise --pairs\n", indent, name);
        return;
    }
    fprintf(out, "%s%-5s changes by ", indent, name);
    wording_print_interval(json_object_get(statistic, "change"), wording_percent, out);
    fputs(" from ", out);
    wording_print_interval(json_object_get(statistic, "baseline"), units_seconds, out);
    fputc('\n', out);
}

static void print_footprint(const json_t *readings, const char *indent, FILE *out)
{
    const json_t *added =
        json_object_get(json_object_get(readings, "native_allocated_bytes"), "difference");
    const json_t *growth =
        json_object_get(json_object_get(readings, "native_growth_bytes_per_second"), "difference");
    if (!wording_has_interval(added))
        return;
    fprintf(out, "%sit adds native memory of ", indent);
    wording_print_interval(added, units_bytes, out);
    if (wording_has_interval(growth)) {
        fputs(", and each second ", out);
        wording_print_interval(growth, units_bytes, out);
    }
    fputc('\n', out);
}

void workload_print_findings(const json_t *comparison, const char *indent, FILE *out)
{
    const char *name;
    json_t *statistic;
    json_object_foreach (json_object_get(comparison, "latency"), name, statistic)
        print_latency(name, statistic, indent, out);
    print_footprint(json_object_get(comparison, "readings"), indent, out);
    for (const struct reading_kind *kind = reading_kinds; kind->name; kind++)
        print_achieved(json_object_get(json_object_get(comparison, "achieved"), kind->name), kind,
                       indent, out);
}
