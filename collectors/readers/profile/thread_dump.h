/* The text of a thread dump, as jstack prints it and jdk.ThreadDump holds it. */
#pragma once

#include "collectors/readers/profile/profile.h"

/* Adds a row for each Java thread. Cuts up the text. */
void thread_dump_add(struct profiles *profiles, struct profile_rows *rows, char *text);
