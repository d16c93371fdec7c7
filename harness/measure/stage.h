/* The JVMs that run at one time, two in a duet and otherwise one, and the passing of that time. */
#pragma once

#include "measure/launch.h"
#include "measure/swap.h"
#include "measure/trial.h"

struct stage {
    struct trial *trial;
    struct launch *launches[2];
    int count;
    struct swapper *swapper; /* NULL outside a duet */
    int64_t swaps, swapped_ns;
    int64_t delay_ns; /* the usual time from when a swap is due until it has happened */
};

/* Pins the launches, on sets chosen at random, and starts them in the order given. Close the stage
 * even on failure. */
bool stage_open(struct stage *stage, struct trial *trial, struct launch *const *launches, int count,
                struct error *err);
void stage_close(struct stage *stage);

/* Lets some tens of milliseconds pass, or about what is left until `until_ns`. In a duet, each side
 * spends half of it on each set, and ends where it began. The drivers work meanwhile. Fails on an
 * interrupt, or if a JVM has exited. */
bool stage_step_alive(struct stage *stage, const char *phase, int64_t until_ns, struct error *err);
bool stage_await_exit(struct stage *stage, const char *phase, struct error *err);

/* Idle time of the stage's CPUs since boot; -1 if unknown. */
int64_t stage_idle_ns(const struct stage *stage);

/* Blames a launch for hanging, if the timeout has passed since `since_ns`. */
bool stage_check_timeout(struct stage *stage, struct launch *launch, int64_t since_ns,
                         const char *expected, struct error *err);
