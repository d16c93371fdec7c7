#include "reports/terminal/sampling.h"

#include "base/document.h"
#include "reports/wording.h"

static struct short_text as_points(double share)
{
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%+.1f", 100 * share);
    return out;
}

static void print_accuracy(const json_t *accuracy, const char *indent, FILE *out)
{
    fprintf(out, "%s%s: ", indent, wording_text(accuracy, "type"));
    if (json_object_get(accuracy, "unavailable")) {
        fputs("its accuracy is unavailable, because ", out);
        wording_print_text(document_get_text(accuracy, "unavailable"), out);
    } else {
        fputs("the worst share is off by ", out);
        wording_print_interval(json_object_get(accuracy, "error"), as_points, out);
        fprintf(out, " points, in %s", wording_text(accuracy, "worst_method"));
    }
    fputc('\n', out);
}

static void print_samples(const json_t *comparison, const char *indent, FILE *out)
{
    const json_t *readings = json_object_get(comparison, "readings");
    const json_t *evidence = json_object_get(comparison, "evidence");
    const json_t *seen =
        json_object_get(json_object_get(readings, "samples_per_second"), "profiled");
    const json_t *due =
        json_object_get(json_object_get(readings, "samples_due_per_second"), "profiled");
    if (!wording_has_interval(seen))
        return;
    fprintf(out, "%ssamples a second: ", indent);
    wording_print_interval(seen, units_count, out);
    if (wording_has_interval(due)) {
        fputs(" of ", out);
        wording_print_interval(due, units_count, out);
        fputs(" due", out);
    }
    if (document_get_text(evidence, "sampler")) {
        fputs(", through ", out);
        wording_print_text(document_get_text(evidence, "sampler"), out);
    }
    const json_t *lost = json_object_get(evidence, "lost_samples");
    if (document_get_number(lost, "dropped") > 0 || document_get_number(lost, "not_walkable") > 0)
        fprintf(out, "; over all launches, %.0f dropped and %.0f not walkable",
                document_get_number(lost, "dropped"), document_get_number(lost, "not_walkable"));
    fputc('\n', out);
}

void sampling_print_findings(const json_t *comparison, const char *indent, FILE *out)
{
    print_samples(comparison, indent, out);
    const json_t *capture = json_object_get(comparison, "cost_per_capture_seconds");
    if (wording_has_interval(capture))
        fprintf(out, "%seach capture costs %.2f ms [%.2f, %.2f]\n", indent,
                1e3 * document_get_number(capture, "estimate"),
                1e3 * document_get_number(capture, "low"),
                1e3 * document_get_number(capture, "high"));
    const json_t *accuracies = json_object_get(comparison, "accuracy");
    for (size_t i = 0; i < json_array_size(accuracies); i++)
        print_accuracy(json_array_get(accuracies, i), indent, out);
}

static void print_curve(const json_t *curve, const char *indent, FILE *out)
{
    const json_t *cost = json_object_get(curve, "cost_per_sample_seconds");
    const json_t *fastest = json_object_get(curve, "fastest_within_budget");
    fputs(indent, out);
    wording_print_text(document_get_text(curve, "curve"), out);
    if (wording_has_interval(cost)) {
        fputs(". A sample costs ", out);
        wording_print_interval(cost, units_seconds, out);
        fputs(", on top of ", out);
        wording_print_interval(json_object_get(curve, "fixed_share"), wording_percent, out);
    } else {
        fprintf(out, ". A sample's cost is unavailable, because %s",
                wording_text(cost, "unavailable"));
    }
    double budget = 100 * document_get_number(curve, "budget_limit");
    if (json_is_object(fastest)) {
        fprintf(out, ". The highest rate shown to fit %g%% is at an interval of ", budget);
        wording_print_text(document_get_text(fastest, "interval"), out);
    } else if (fastest) {
        fprintf(out, ". No rate was shown to fit %g%%", budget);
    }
    fputs(".\n", out);
}

void sampling_print_curves(const json_t *result, const char *indent, FILE *out)
{
    const json_t *curves = json_object_get(result, "curves");
    for (size_t i = 0; i < json_array_size(curves); i++)
        print_curve(json_array_get(curves, i), indent, out);
}
