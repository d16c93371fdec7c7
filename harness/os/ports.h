/* TCP ports on loopback. */
#pragma once

#include "base/error.h"

/* One that is free now; 0 on failure. */
int ports_find_free(struct error *err);
bool ports_accepts_connections(int port);
