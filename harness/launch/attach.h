/* Gives a running JVM a command, as jcmd would, but without the cost of starting another JVM. */
#pragma once

#include "launch/jvm.h"

/* The command may hold placeholders. The JVM must be past its start, or the signal that opens its
 * socket would end it. */
bool attach_run(struct jvm *jvm, const char *command, double timeout_seconds, struct error *err);
/* Gives its answer, which starts with a line that holds a code, or NULL. The caller frees it. */
char *attach_ask(const struct jvm *jvm, const char *command, double timeout_seconds,
                 struct error *err);
