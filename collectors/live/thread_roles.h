/* What a JVM's thread is for, as far as its name tells. */
#pragma once

#include <stdbool.h>

enum thread_role {
    ROLE_APPLICATION,
    ROLE_GC,
    ROLE_JIT,
    ROLE_PROFILER,
    ROLE_OTHER,
    ROLE_COUNT
};

/* `java_threads_before` counts the older threads that are also named "java". */
enum thread_role thread_role_of(const char *name, int java_threads_before);
/* In a user's program, every thread that is not known to be the JVM's or a profiler's is taken for
 * the application's. */
enum thread_role thread_role_in_users_program(const char *name, int java_threads_before);

bool thread_refines_cards(const char *name);

/* The leader sleeps while the workers, who all work at once, have the floor. */
enum pause_part {
    PAUSE_NO_PART,
    PAUSE_LEADER,
    PAUSE_WORKER
};
enum pause_part thread_part_in_pauses(const char *name);
