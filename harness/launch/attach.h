/* Gives a running JVM a command, as jcmd would, but without the cost of starting another JVM. */
#pragma once

#include "launch/jvm.h"

/* The command may hold placeholders. The JVM must be past its start, or the signal that opens its
 * socket would end it. */
bool attach_run(const struct jvm *jvm, const char *command, double timeout_seconds,
                struct error *err);
