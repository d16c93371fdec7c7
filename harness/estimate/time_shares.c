#include "estimate/time_shares.h"

#include <math.h>

#include "estimate/interval.h"

#define RUIN_ABOVE_MEDIAN 0.3
/* By each of two launches, to a program that is always ready to fill an idle core. */
#define LOST_TO_ONE_NEIGHBOUR 0.25
/* Errors of a share over a second, as seen on alloc-storm and compute. Only their ratio matters. */
#define ERROR_OF_SLEEP 0.001
#define ERROR_OF_SLEEP_PER_PAUSE 0.1
#define ERROR_OF_CLOCK 0.002
#define ERROR_OF_CLOCK_PER_LOSS 0.2
#define ERROR_OF_CLOCK_PER_SQUARED_LOSS 2

double time_shares_lost_in(const struct sample *sample)
{
    return 1 - sample->busy_share - sample->jit_share - fmax(0, sample->asleep_share);
}

double time_shares_ruin_limit(const double *lost_shares, size_t count)
{
    return median_of(lost_shares, count) + RUIN_ABOVE_MEDIAN;
}

/* Its shares are of all those windows together. */
static struct sample sum_of(const struct launch_record *record, enum treatment treatment,
                            double from_share)
{
    size_t count = 0, seen = 0;
    double seconds = 0;
    for (size_t i = 0; i < record->sample_count; i++)
        count += record->samples[i].treatment == treatment;
    struct sample sum = {0};
    for (const struct sample *one = record->samples; one < record->samples + record->sample_count;
         one++) {
        if (one->treatment != treatment || (double)seen++ < floor(from_share * (double)count))
            continue;
        seconds += one->seconds;
        sum.busy_share += one->seconds * one->busy_share;
        sum.jit_share += one->seconds * one->jit_share;
        sum.asleep_share += one->seconds * one->asleep_share;
        sum.paused_share += one->seconds * one->paused_share;
        sum.beside_share += one->seconds * one->beside_share;
        sum.stolen_share += one->seconds * one->stolen_share;
        sum.idle_share += one->seconds * one->idle_share;
    }
    return (struct sample){.busy_share = sum.busy_share / seconds,
                           .jit_share = sum.jit_share / seconds,
                           .asleep_share = sum.asleep_share / seconds,
                           .paused_share = sum.paused_share / seconds,
                           .beside_share = fmax(0, sum.beside_share / seconds),
                           .stolen_share = sum.stolen_share / seconds,
                           .idle_share = sum.idle_share / seconds};
}

/* The pauses' length is an estimate, and one that is too long would hide as much sleep. Whoever
 * slept least shows how much is too much. */
static double overcount_of_pauses(const struct round *round, enum treatment treatment)
{
    enum treatment first = treatment == TREATMENT_ON ? TREATMENT_OFF : treatment;
    enum treatment last = treatment == TREATMENT_OFF ? TREATMENT_ON : treatment;
    double most = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        for (enum treatment rival = first; rival <= last; rival++) {
            struct sample sum = sum_of(&round->sides[side], rival, 0);
            most = sum.paused_share > 0 ? fmax(most, -sum.asleep_share / sum.paused_share) : most;
        }
    return fmin(most, 1);
}

static double sleep_of(const struct sample *sample, double overcount)
{
    return sample->asleep_share + (overcount ? overcount * sample->paused_share : 0);
}

static struct time_shares shares_alone(struct sample sum, double overcount)
{
    double asleep = sleep_of(&sum, overcount);
    asleep = asleep < 0 ? 0 : asleep;
    double lost = 1 - sum.busy_share - sum.jit_share - asleep;
    /* A worker also seems to sleep while it waits for another of its JVM's threads, whose time is
     * counted already, or while a hypervisor has its core. Idle cores show that it was neither, but
     * for the times that another program was there to fill them. */
    double explained = sum.beside_share + sum.stolen_share;
    double filled = fmin(1, fmax(0, lost) / LOST_TO_ONE_NEIGHBOUR);
    double shown = sum.idle_share + filled * fmax(0, asleep - explained);
    double blocked = fmin(asleep, fmax(fmax(0, sum.asleep_share - explained), shown));
    return (struct time_shares){sum.busy_share, sum.jit_share, asleep, blocked, lost, overcount};
}

/* The windows with which these are compared. */
static struct sample rival_of(const struct round *round, enum side side, enum treatment treatment)
{
    if (treatment < TREATMENT_OFF)
        return sum_of(&round->sides[(side + 1) % SIDE_COUNT], treatment, 0);
    return sum_of(&round->sides[side], treatment == TREATMENT_ON ? TREATMENT_OFF : TREATMENT_ON, 0);
}

/* As the workers' sleep shows it. A hypervisor takes from both launches alike, so it explains none
 * of the sleep that only one has. */
static double blocked_by_sleep(struct time_shares own, struct time_shares rival, double more_beside)
{
    double excess = own.asleep - rival.asleep - fmax(0, more_beside);
    double blocked = excess > 0 ? fmax(own.blocked, rival.blocked + excess) : own.blocked;
    /* A profiler mostly blocks by the clock, and a quiet machine would have been done sooner. */
    return blocked * (1 - fmax(0, own.lost));
}

/* There are two measures of how much more one launch was blocked than the other. Its sleep is
 * blurred by pauses, in which a worker sleeps or stands in the run queue as chance has it. The time
 * that it left unused is blurred by other programs. Each gets the weight that its error earns. */
static double weight_of_clock(struct time_shares own, struct time_shares rival, double paused)
{
    double of_sleep = ERROR_OF_SLEEP + ERROR_OF_SLEEP_PER_PAUSE * paused;
    double lost = fmax(0, fmax(own.lost, rival.lost));
    double of_clock = ERROR_OF_CLOCK + fabs(own.jit - rival.jit) +
                      (ERROR_OF_CLOCK_PER_LOSS + ERROR_OF_CLOCK_PER_SQUARED_LOSS * lost) * lost;
    return pow(of_sleep, 2) / (pow(of_sleep, 2) + pow(of_clock, 2));
}

struct time_shares time_shares_of(const struct round *round, enum side side,
                                  enum treatment treatment)
{
    struct sample sum = sum_of(&round->sides[side], treatment, 0);
    struct sample rival_sum = rival_of(round, side, treatment);
    double overcount = overcount_of_pauses(round, treatment);
    struct time_shares own = shares_alone(sum, overcount),
                       rival = shares_alone(rival_sum, overcount);
    double more_beside = sum.beside_share - rival_sum.beside_share;
    double rivals_blocked = blocked_by_sleep(rival, own, -more_beside);
    own.blocked = blocked_by_sleep(own, rival, more_beside);
    if (isnan(rival.busy))
        return own;
    double weight = weight_of_clock(own, rival, (sum.paused_share + rival_sum.paused_share) / 2);
    double more = weight * (rival.busy + rival.jit - own.busy - own.jit) +
                  (1 - weight) * (own.blocked - rivals_blocked);
    own.blocked = fmin(own.blocked, rivals_blocked) + fmax(0, more);
    return own;
}

double time_shares_of_late_jit(const struct launch_record *record, enum treatment treatment)
{
    return sum_of(record, treatment, 0.5).jit_share;
}

double time_shares_blocked_in(const struct sample *sample, struct time_shares all)
{
    if (!(all.asleep > 0))
        return all.blocked;
    return all.blocked +
           fmin(1, all.blocked / all.asleep) * (sleep_of(sample, all.overcount) - all.asleep);
}
