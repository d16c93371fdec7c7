#include "launch/drivers/found_rate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* An agent may double a request's cost, and so may waking up for each one. */
#define BUSY_SHARE 0.25
#define HIGHEST_RATE 5000

/* Down to 1, 2 or 5 and zeros, so that most runs find the same. */
static double round_down(double rate)
{
    double power = pow(10, floor(log10(rate)));
    return power * (rate >= 5 * power ? 5 : rate >= 2 * power ? 2 : 1);
}

double found_rate_agree(const struct launch *launch, double busy_rate, struct error *err)
{
    const char *start = launch->order.folder;
    char *path = text_format("%.*s/rate.txt", (int)(strrchr(start, '/') - start), start);
    FILE *file = fopen(path, "a+e");
    double rate = 0;
    /* Each adds its line, and the first counts. */
    if (!file ||
        fprintf(file, "%.0f\n", round_down(fmin(fmax(BUSY_SHARE * busy_rate, 1), HIGHEST_RATE))) <
            0 ||
        fseek(file, 0, SEEK_SET) != 0 || fscanf(file, "%lf", &rate) != 1)
        error_set(err, "cannot write %s: %m", path);
    if (file)
        fclose(file);
    free(path);
    return rate;
}
