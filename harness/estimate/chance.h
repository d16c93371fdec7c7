#pragma once

/* The number of false alarms that independent tests, each at this level, exceed in no more than
 * one run of twenty. */
int chance_most_alarms(int tests, double alpha);
