#include "run/describe_readings.h"

#include "base/document.h"
#include "collectors/live/evidence_counts.h"
#include "estimate/interval.h"
#include "estimate/summary.h"

json_t *describe_unavailable(const char *because)
{
    return json_pack("{so}", "unavailable", document_text(because));
}

json_t *describe_interval(struct interval interval, size_t count)
{
    return count < FEWEST_PAIRS ? describe_unavailable("an interval needs two pairs")
                                : interval_json(interval);
}

static json_t *describe_figure(struct figure figure)
{
    return figure.why_not ? describe_unavailable(figure.why_not) : interval_json(figure.interval);
}

json_t *describe_reading(const struct rounds *rounds, const char *name)
{
    struct reading_summary summary = summary_of_reading(rounds, name);
    return json_pack("{so so so}", "baseline", describe_figure(summary.sides[SIDE_BASELINE]),
                     "profiled", describe_figure(summary.sides[SIDE_PROFILED]), "difference",
                     describe_figure(summary.difference));
}

static json_t *describe_readings(const struct rounds *rounds)
{
    json_t *readings = json_object();
    struct words names = summary_names(rounds);
    for (size_t i = 0; i < names.count; i++)
        json_object_set_new(readings, names.items[i], describe_reading(rounds, names.items[i]));
    words_release(&names);
    return readings;
}

static json_t *describe_achieved(const struct rounds *rounds, const struct readings *asked)
{
    json_t *achieved = json_object();
    for (size_t i = 0; i < asked->count; i++) {
        json_t *reading = describe_reading(rounds, asked->items[i].name);
        json_object_del(reading, "difference");
        json_object_set_new(reading, "asked", document_number(asked->items[i].value));
        json_object_set_new(achieved, asked->items[i].name, reading);
    }
    return achieved;
}

/* Only its counts are set. */
static struct launch_record totals_of(const struct rounds *rounds, enum side side)
{
    struct launch_record totals = {0};
    for (size_t i = 0; i < rounds->count; i++) {
        const struct launch_record *one = &rounds->items[i].sides[side];
        readings_add_all(&totals.evidence, &one->evidence);
        readings_add_all(&totals.lost_samples, &one->lost_samples);
        readings_add_all(&totals.gc_causes, &one->gc_causes);
    }
    return totals;
}

static json_t *describe_counts(const struct profiler *profiler, const struct readings *counts)
{
    double events = 0, samples = evidence_samples(profiler, counts);
    for (size_t i = 0; i < counts->count; i++)
        events += counts->items[i].value;
    if (events == 0)
        return json_pack("{sn ss}", "samples", "note",
                         !profiler->adds_something ? "nothing was added, so no samples were checked"
                         : !profiler->evidence_count
                             ? "the JVM took the flags; no samples were checked"
                             : "every launch wrote the evidence file; no samples were checked");
    bool is_untimed = false;
    for (size_t i = 0; i < profiler->evidence_count; i++)
        is_untimed |= profiler->evidence[i].is_untimed;
    return json_pack("{sI ss so}", "samples", (json_int_t)(samples > 0 ? samples : events), "note",
                     is_untimed    ? "samples or exports, some from outside the timed windows"
                     : samples > 0 ? "samples inside the timed windows"
                                   : "events inside the timed windows, none of them from a sampler",
                     "events", codec_write_readings(counts));
}

static json_t *describe_evidence(const struct rounds *rounds, enum side side,
                                 const struct profiler *profiler,
                                 const struct launch_record *totals)
{
    if (!rounds->count)
        return json_pack("{sn ss}", "samples", "note", "no pair was completed");
    json_t *evidence = describe_counts(profiler, &totals->evidence);
    if (rounds->items->sides[side].sampler)
        json_object_set_new(evidence, "sampler", document_text(rounds->items->sides[side].sampler));
    if (totals->lost_samples.count)
        json_object_set_new(evidence, "lost_samples", codec_write_readings(&totals->lost_samples));
    return evidence;
}

void describe_all_readings(json_t *entry, const struct rounds *rounds,
                           const struct comparison_plan *plan)
{
    json_t *causes = json_object();
    for (int side = 0; side < SIDE_COUNT; side++) {
        const struct profiler *profiler = &plan->arms[side].profiler;
        struct launch_record totals = totals_of(rounds, side);
        if (side == SIDE_PROFILED || profiler->adds_something)
            json_object_set_new(entry, side == SIDE_PROFILED ? "evidence" : "baseline_evidence",
                                describe_evidence(rounds, side, profiler, &totals));
        json_object_set_new(causes, side_names[side], codec_write_readings(&totals.gc_causes));
        codec_release(&launch_record_shape, &totals);
    }
    json_object_set_new(entry, "readings", describe_readings(rounds));
    json_object_set_new(entry, "achieved",
                        describe_achieved(rounds, &plan->arms[SIDE_PROFILED].workload.asked));
    json_object_set_new(entry, "gc_causes", causes);
    if (rounds->count)
        json_object_set(entry, "counters", rounds->items->sides[SIDE_PROFILED].counters);
}
