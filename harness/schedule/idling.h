/* A server that takes turns runs on while the load is with another. Work that its requests have put
 * off falls into that time, and must count. Work that goes by the clock does too, and would count
 * twice. So the servers are watched with no load, and that much is taken off the time between
 * turns.
 */
#pragma once

#include "schedule/group.h"

/* Once the loads have ended. It corrects the members' samples and marks. */
bool idling_discount(struct group *group, struct error *err);
