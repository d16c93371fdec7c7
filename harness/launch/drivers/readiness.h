/* Whether a user's server is up: by their check if they gave one, or else by its port. */
#pragma once

#include "launch/state.h"

/* For a driver's poll, until it has set `ready_ns`. It uses the companion. */
bool readiness_check(struct launch *launch, struct error *err);
