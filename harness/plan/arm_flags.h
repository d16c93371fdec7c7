/* An arm's JVM options: the user's, and those that tare adds. */
#pragma once

#include "model/arm.h"

/* Sets its GC. Fails where one thing that was asked for would silently undo another. */
bool arm_settle_flags(struct arm *arm, struct error *err);

void arm_flags(const struct arm *arm, struct words *added, struct words *asked);
/* All that follows "java", with the placeholders still in it. */
struct words arm_arguments(const struct arm *arm, bool for_empty_program);
/* The heap that its JVM touches as it starts; 0 if its flags do not say. */
double arm_touched_bytes(const struct arm *arm);

/* In a launch's folder, for its program's working files. It is removed with the launch. */
#define SCRATCH_NAME "tare-scratch"
