#pragma once

#include "run/run.h"

/* Lists what a run would do, and for how long, on standard output. */
bool dry_run(struct plan *plan, const struct run_options *options, struct error *err);
