/* What a JVM's thread is for, as far as its name tells. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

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

/* The CPU time of a live JVM's threads that are busy while it adapts to its work. */
struct adapting_cpu {
    int64_t jit_ns, g1_refinement_ns;
};
struct adapting_cpu thread_roles_adapting_cpu(pid_t pid);
