/* A launch is the unit: samples of one launch share its JIT's decisions and its machine's speed.
 *
 * A few launches tell little of one thing's scatter, so each variance leans on what is known of all
 * things: the chance in taking samples, and their common scatter between launches. The test is on
 * square roots, which even out the variance of counts, so that a thing which one arm lacks is not
 * hidden by its own scatter in the other. Bonferroni's rule allows for the number of things. */
#include "explain/contrast.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "estimate/student.h"

/* A thing with fewer could not show a difference, and would only raise the bar for the others. */
#define FEWEST_SAMPLES 20
/* What is known of all things counts as this many degrees of freedom of a thing's own. */
#define COMMON_DEGREES 4

static size_t all_launches(const struct contrast *contrast)
{
    return contrast->launches[0] + contrast->launches[1];
}

void contrast_add(struct contrast *contrast, size_t thing, size_t launch, double ns_per_operation,
                  double samples)
{
    size_t width = all_launches(contrast);
    for (; contrast->count <= thing; contrast->count++) {
        contrast->ns = memory_grow(contrast->ns, contrast->count, width * sizeof(double));
        contrast->samples = memory_grow(contrast->samples, contrast->count, sizeof(double));
        memset(contrast->ns + contrast->count * width, 0, width * sizeof(double));
        contrast->samples[contrast->count] = 0;
    }
    contrast->ns[thing * width + launch] += ns_per_operation;
    contrast->samples[thing] += samples;
}

static const double *values_of(const struct contrast *contrast, size_t thing, int arm)
{
    return contrast->ns + thing * all_launches(contrast) + (arm ? contrast->launches[0] : 0);
}

double contrast_mean(const struct contrast *contrast, size_t thing, int arm)
{
    return thing < contrast->count
               ? mean_of(values_of(contrast, thing, arm), contrast->launches[arm])
               : 0;
}

void contrast_release(struct contrast *contrast)
{
    free(contrast->ns);
    free(contrast->samples);
}

/* Of one thing in one arm. The variances are those of one launch. */
struct scatter {
    double launches, mean, variance, sample_ns, sampling_variance;
};

static struct scatter scatter_of(const struct contrast *contrast, size_t thing, int arm)
{
    double all_ns = contrast_mean(contrast, thing, 0) * (double)contrast->launches[0] +
                    contrast_mean(contrast, thing, 1) * (double)contrast->launches[1];
    struct scatter scatter = {
        (double)contrast->launches[arm], contrast_mean(contrast, thing, arm),
        pow(deviation_of(values_of(contrast, thing, arm), contrast->launches[arm]), 2),
        all_ns / contrast->samples[thing]};
    /* Half a sample more, since to have seen none does not show that there are none. */
    scatter.mean += scatter.sample_ns / 2 / scatter.launches;
    scatter.sampling_variance = scatter.mean * scatter.sample_ns;
    return scatter;
}

static bool is_tested(const struct contrast *contrast, size_t thing, double least_ns)
{
    return contrast->samples[thing] >= FEWEST_SAMPLES &&
           fmax(contrast_mean(contrast, thing, 0), contrast_mean(contrast, thing, 1)) > least_ns;
}

/* The variance between launches beyond that of sampling, relative to the mean's square. */
static double common_variance(const struct contrast *contrast, double least_ns)
{
    double excess = 0, means = 0;
    for (size_t thing = 0; thing < contrast->count; thing++) {
        for (int arm = 0; arm < 2 && is_tested(contrast, thing, least_ns); arm++) {
            struct scatter scatter = scatter_of(contrast, thing, arm);
            excess += (scatter.variance - scatter.sampling_variance) / scatter.mean;
            means += scatter.mean;
        }
    }
    return excess > 0 ? excess / means : 0;
}

static struct interval difference_of(const struct contrast *contrast, size_t thing, double common,
                                     double alpha)
{
    double roots[2], variance = 0;
    for (int arm = 0; arm < 2; arm++) {
        struct scatter of = scatter_of(contrast, thing, arm);
        double expected = of.sampling_variance + common * of.mean * of.mean;
        double blended = (COMMON_DEGREES * expected + (of.launches - 1) * of.variance) /
                         (COMMON_DEGREES + of.launches - 1);
        roots[arm] = sqrt(of.mean);
        variance += fmax(blended, of.sampling_variance) / (4 * of.mean * of.launches);
    }
    /* The machine's speed moves all things at once, so no more is known than the launches tell. */
    double degrees = (double)all_launches(contrast) - 2;
    double reach = student_quantile(degrees, 1 - alpha / 2) * sqrt(variance);
    double larger = fmax(roots[0], roots[1]), smaller = fmin(roots[0], roots[1]);
    if (!(larger - reach > smaller))
        return (struct interval){NAN, NAN, NAN};
    double least = pow(larger - reach, 2) - smaller * smaller,
           most = pow(larger + reach, 2) - smaller * smaller;
    double difference = contrast_mean(contrast, thing, 1) - contrast_mean(contrast, thing, 0);
    return roots[1] > roots[0] ? (struct interval){difference, least, most}
                               : (struct interval){difference, -most, -least};
}

/* The whole is uncertain too, by this much in its logarithm. */
static struct interval as_share(struct interval difference, double whole, double log_reach)
{
    double share = difference.estimate / whole;
    double to_low = log(difference.low / difference.estimate),
           to_high = log(difference.high / difference.estimate);
    return (struct interval){share, share * exp(copysign(hypot(to_low, log_reach), to_low)),
                             share * exp(copysign(hypot(to_high, log_reach), to_high))};
}

struct interval *contrast_shares(const struct contrast *contrast, const struct contrast *whole,
                                 double least_share)
{
    struct interval all = interval_of_mean(values_of(whole, 0, 0), whole->launches[0], PLAIN_ALPHA);
    double least_ns = least_share * all.estimate, tested = 0;
    for (size_t thing = 0; thing < contrast->count; thing++)
        tested += is_tested(contrast, thing, least_ns);
    double common = common_variance(contrast, least_ns);
    struct interval *shares = memory_new(contrast->count + 1, sizeof *shares);
    for (size_t thing = 0; thing < contrast->count; thing++)
        shares[thing] = is_tested(contrast, thing, least_ns)
                            ? as_share(difference_of(contrast, thing, common, PLAIN_ALPHA / tested),
                                       all.estimate, interval_half_width(all) / all.estimate)
                            : (struct interval){NAN, NAN, NAN};
    return shares;
}
