#include "model/round.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

struct round_answer round_failed(const char *reason)
{
    return (struct round_answer){.failure.reason = text_copy(reason), .fixed_cost_seconds = NAN};
}

void rounds_add(struct rounds *rounds, struct round *round)
{
    rounds->items = memory_grow(rounds->items, rounds->count, sizeof *round);
    rounds->items[rounds->count++] = *round;
    *round = (struct round){0};
}

void rounds_move(struct rounds *to, struct rounds *from)
{
    for (size_t i = 0; i < from->count; i++)
        rounds_add(to, &from->items[i]);
    free(from->items);
    *from = (struct rounds){0};
}

void rounds_release(struct rounds *rounds)
{
    for (size_t i = 0; i < rounds->count; i++)
        codec_release(&round_shape, &rounds->items[i]);
    free(rounds->items);
    *rounds = (struct rounds){0};
}

static const char *const treatments[] = {"steady", "pilot", "ruined", "bare", "off", "on", NULL};
static const char *const sides[] = {"baseline", "profiled", NULL};

/* clang-format off */
#define RECORD struct sample
static SHAPE(sample_shape,
    FIELD("seconds", seconds, REQUIRED),
    FIELD("operations", operations, REQUIRED),
    FIELD("cpu_seconds", cpu_seconds, REQUIRED),
    CHOICE("treatment", treatment, "\"steady\"", treatments),
    FIELD("age_seconds", age_seconds, "null"),
    FIELD("busy_share", busy_share, "null"),
    FIELD("jit_share", jit_share, "null"),
    FIELD("asleep_share", asleep_share, "null"),
    FIELD("paused_share", paused_share, "null"),
    FIELD("beside_share", beside_share, "null"),
    FIELD("idle_share", idle_share, "null"),
    FIELD("stolen_share", stolen_share, "null"));
#undef RECORD

#define RECORD struct pilot
static SHAPE(pilot_shape,
    FIELD("seconds", seconds, "null"),
    FIELD("warmup_seconds", warmup_seconds, "0"),
    FIELD("period_seconds", period_seconds, "0"),
    FIELD("keeps_jit_busy", keeps_jit_busy, "false"));
#undef RECORD

#define RECORD struct launch_detail
static SHAPE(detail_shape,
    FIELD("warmup", warmup, "[]"),
    FIELD("pauses", pauses, "[]"),
    FIELD("flame", flame, "null"));
#undef RECORD

#define RECORD struct launch_record
SHAPE(launch_record_shape,
    FIELD("folder", folder, REQUIRED),
    FIELD("recording", recording, REQUIRED),
    FIELD("snapshot", snapshot, "null"),
    FIELD("program", program, "null"),
    FIELD("other_programs", other_programs, "[]"),
    FIELD("gc", gc, "null"),
    FIELD("heap_bytes", heap_bytes, "null"),
    FIELD("window_seconds", window_seconds, REQUIRED),
    FIELD("window_start_epoch_seconds", window_start_epoch_seconds, REQUIRED),
    FIELD("window_end_epoch_seconds", window_end_epoch_seconds, "null"),
    FIELD("operations", operations, REQUIRED),
    LIST("samples", samples, sample_count, "[]", sample_shape),
    FIELD("readings", readings, REQUIRED),
    FIELD("evidence", evidence, REQUIRED),
    FIELD("lost_samples", lost_samples, "{}"),
    FIELD("gc_causes", gc_causes, "{}"),
    FIELD("sampler", sampler, "null"),
    FIELD("iterations", iterations, "null"),
    FIELD("time_resolution", time_resolution, "null"),
    FIELD("requests", requests, "null"),
    FIELD("kept_up", kept_up, "null"),
    FIELD("threads_set_apart", threads_set_apart, "null"),
    FIELD("shared_file", shared_file, "null"),
    FIELD("counters", counters, "null"),
    FIELD("shares", shares, "null"),
    OPTIONAL_PART("detail", detail, detail_shape));
#undef RECORD

#define RECORD struct round
SHAPE(round_shape,
    FIELD("log_ratio", log_ratio, REQUIRED),
    CHOICE("first", first, REQUIRED, sides),
    FIELD("warmup_seconds", warmup_seconds, "null"),
    FIELD("ran_to_exit", ran_to_exit, "false"),
    FIELD("settled", settled, "null"),
    FIELD("was_changing", was_changing, "false"),
    FIELD("window_error", window_error, "null"),
    FIELD("added_cpu_cores", added_cpu_cores, "null"),
    FIELD("swaps", swaps, "null"),
    FIELD("idle_share", idle_share, "null"),
    FIELD("cpu_imbalance", cpu_imbalance, "null"),
    OPTIONAL_PART("pilot", pilot, pilot_shape),
    FIELD("set_aside_because", set_aside_because, "null"),
    PART("baseline", sides[SIDE_BASELINE], launch_record_shape),
    PART("profiled", sides[SIDE_PROFILED], launch_record_shape));
#undef RECORD

#define RECORD struct failure
SHAPE(failure_shape,
    FIELD("reason", reason, "null"),
    FIELD("command", command, "null"),
    FIELD("last_output", last_output, "null"),
    FIELD("folder", folder, "null"));
#undef RECORD

#define RECORD struct round_answer
SHAPE(round_answer_shape,
    LIST("rounds", rounds.items, rounds.count, REQUIRED, round_shape),
    PART("failure", failure, failure_shape),
    FIELD("fixed_cost_seconds", fixed_cost_seconds, REQUIRED),
    FIELD("suspended_seconds", suspended_seconds, REQUIRED),
    PART("fixed_cost_failure", fixed_cost_failure, failure_shape));
/* clang-format on */
