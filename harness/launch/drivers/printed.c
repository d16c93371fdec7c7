/* A program that times its own iterations and prints them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "launch/drivers/driver.h"
#include "launch/drivers/printed_numbers.h"
#include "launch/moving.h"

/* The rest of a longer line is not looked at. */
#define LONGEST_LINE 4096
/* So that a flood of output cannot hold up a swap or an interrupt. */
#define MOST_BYTES_A_POLL (1 << 20)
#define PARTS_OF_A_HALF 8
#define FEWEST_ITERATIONS_OF_A_SHORT_PROGRAM 2

struct follower {
    struct pattern *pattern;
    FILE *output;
    char line[LONGEST_LINE + 1];
    size_t line_length;
    char *benchmark; /* of the first iteration */
    struct steps steps;
    int64_t last_step_ns;
    double resolution_seconds; /* the finest seen, since trailing zeros may be left out */
};

static bool prepare(struct launch *launch, struct error *err)
{
    struct follower *follower = launch->driver_state = memory_new(1, sizeof *follower);
    follower->resolution_seconds = INFINITY;
    follower->pattern = pattern_create(launch->workload->iterations, err);
    /* The JVM has yet to open it. */
    follower->output = fopen(launch->jvm.output_path, "w+e");
    return follower->pattern &&
           (follower->output || error_set(err, "cannot read %s: %m", launch->jvm.output_path));
}

static bool check_same_benchmark(struct follower *follower, struct span name, struct error *err)
{
    char *benchmark =
        text_format("%.*s", (int)(name.end - name.start), follower->line + name.start);
    if (!follower->benchmark)
        follower->benchmark = text_copy(benchmark);
    bool ok =
        strcmp(benchmark, follower->benchmark) == 0 ||
        error_set(
            err,
            "it ran both %s and %s, whose times cannot be pooled; give the command one benchmark",
            follower->benchmark, benchmark);
    free(benchmark);
    return ok;
}

static bool take_line(const struct launch *launch, struct error *err)
{
    struct follower *follower = launch->driver_state;
    struct iteration iteration;
    follower->line[follower->line_length] = '\0';
    follower->line_length = 0;
    if (!printed_iteration(follower->pattern, follower->line,
                           launch->workload->iteration_unit_seconds, &iteration, err))
        return false;
    if (iteration.operations > 0) {
        if (!check_same_benchmark(follower, iteration.benchmark, err))
            return false;
        follower->steps.count++;
        follower->steps.operations += iteration.operations;
        follower->steps.timed_seconds += iteration.seconds;
        follower->resolution_seconds =
            fmin(follower->resolution_seconds, iteration.resolution_seconds);
    }
    return true;
}

static bool read_on(const struct launch *launch, int64_t most_bytes, int64_t until_count,
                    struct error *err)
{
    struct follower *follower = launch->driver_state;
    clearerr(follower->output);
    for (int byte; most_bytes-- > 0 && follower->steps.count < until_count &&
                   (byte = getc_unlocked(follower->output)) != EOF;) {
        if (byte == '\n' || byte == '\r') {
            if (!take_line(launch, err))
                return false;
        } else if (follower->line_length < LONGEST_LINE) {
            follower->line[follower->line_length++] = (char)(byte ? byte : ' ');
        }
    }
    return true;
}

static bool poll(struct launch *launch, struct error *err)
{
    struct follower *follower = launch->driver_state;
    struct steps before = follower->steps;
    if (!read_on(launch, MOST_BYTES_A_POLL, INT64_MAX, err))
        return false;
    if (follower->steps.count == before.count)
        return true;
    follower->steps.wall_ns = os_monotonic_ns();
    follower->steps.cpu_ns = moving_tree_cpu_ns(launch);
    if (before.count)
        follower->last_step_ns = follower->steps.wall_ns - before.wall_ns;
    else
        launch->ready_ns = follower->steps.wall_ns;
    return true;
}

static void read_steps(const struct launch *launch, struct mark *mark)
{
    const struct follower *follower = launch->driver_state;
    mark->steps = follower->steps;
    mark->operations = follower->steps.operations;
    mark->last_step_ns = follower->last_step_ns;
}

static bool finish(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    const struct follower *follower = launch->driver_state;
    int64_t count = closed.steps.count - opened.steps.count;
    double seconds = closed.steps.timed_seconds - opened.steps.timed_seconds;
    if (!(seconds > 0))
        return error_set(err, "every iteration's time was 0; have it print a finer unit");
    record->iterations = (double)count;
    record->time_resolution = follower->resolution_seconds * (double)count / seconds;
    return true;
}

static void release(void *state)
{
    struct follower *follower = state;
    pattern_destroy(follower->pattern);
    free(follower->benchmark);
    if (follower->output)
        fclose(follower->output);
    free(follower);
}

static bool read_to_the_end(const struct launch *launch, struct error *err)
{
    return read_on(launch, INT64_MAX, INT64_MAX, err) && take_line(launch, err);
}

static bool take_later_half(struct launch *launch, struct mark *opened, struct mark *closed,
                            struct warmup_history *history, struct error *err)
{
    if (!read_to_the_end(launch, err))
        return false;
    struct follower *follower = launch->driver_state;
    struct steps all = follower->steps;
    if (all.count < FEWEST_ITERATIONS_OF_A_SHORT_PROGRAM)
        return error_set(
            err, "%s",
            all.count ? "it ran only one iteration; ask it for many, as with DaCapo's -n 1000"
                      : "it printed no line that matches the pattern of its iterations");
    rewind(follower->output);
    follower->steps = (struct steps){0};
    bool ok = read_on(launch, INT64_MAX, all.count / 2, err);
    opened->steps = follower->steps;
    for (int64_t part = 0; ok && part <= PARTS_OF_A_HALF; part++) {
        ok = read_on(launch, INT64_MAX,
                     all.count / 2 + (all.count + 1) / 2 * part / PARTS_OF_A_HALF, err);
        const struct steps *now = &follower->steps;
        warmup_history_add(history,
                           (struct warmup_sample){mark_seconds(*opened, *closed) *
                                                      (double)now->count / (double)all.count,
                                                  now->operations, now->timed_seconds});
    }
    closed->steps = all;
    closed->operations = all.operations;
    return ok;
}

const struct driver printed_driver = {
    .name = "printed",
    .readiness = "print a line that matches the pattern of its iterations",
    .prepare = prepare,
    .poll = poll,
    .read = read_steps,
    .mark_life = take_later_half,
    .finish = finish,
    .release = release,
};
