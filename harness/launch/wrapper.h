/* A command that is not java, but starts it: a script, a build tool, env. */
#pragma once

#include "launch/jvm_account.h"
#include "launch/state.h"

/* False for the empty program, which is always run by java itself. */
bool wrapper_is_used(const struct launch *launch);

/* In place of jvm_prepare. */
bool wrapper_prepare(struct launch *launch, struct error *err);
/* Turns the launch's process to the JVM that is measured, and notices when that one ends. It does
 * nothing for other launches. */
bool wrapper_follow(struct launch *launch, struct error *err);

/* Once it has been reaped: gives the measured JVM's account, and its GC log the usual name. Fails
 * unless that JVM ran the arm's JDK with the arm's flags. Release the account even then. */
bool wrapper_take_account(const struct launch *launch, struct launch_record *record,
                          struct jvm_account *account, struct error *err);
