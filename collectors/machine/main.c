/* tare-kernel KERNEL BYTES CPU...: times one kernel on the first CPU, with a partner on each of the
 * others, and prints its repetitions as JSON. It is a program of its own so that an allocator can
 * be preloaded, and so that tare's own memory stays small. */
#include <jansson.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "collectors/machine/kernel.h"
#include "collectors/machine/shim.h"
#include "plan/placement/placement.h"

#define REPETITIONS 3
#define LEAST_SECONDS 0.008

static const struct kernel *kernel;

static const struct kernel *find_kernel(const char *name)
{
    const struct kernel *const lists[] = {memory_kernels, system_kernels, sharing_kernels};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct kernel *one = lists[i]; one->name; one++)
            if (strcmp(one->name, name) == 0)
                return one;
    return NULL;
}

static bool move_to(const struct placement *placement, const char *cpu, struct error *err)
{
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_only(set, (unsigned)atoi(cpu));
    bool ok = placement_bind_thread(placement, (pid_t)syscall(SYS_gettid), set, err);
    hwloc_bitmap_free(set);
    return ok;
}

static void *be_partner(void *number)
{
    kernel->partner(*(int *)number);
    return NULL;
}

/* A thread starts with its creator's binding. */
static bool prepare(const struct bench *bench, char **cpus, struct error *err)
{
    static int numbers[CPU_SETSIZE];
    struct placement *placement = placement_create(err);
    bool ok = placement && move_to(placement, cpus[0], err) &&
              (!kernel->prepare || kernel->prepare(bench, err));
    for (int i = 1; ok && i <= bench->other_cpus && i < CPU_SETSIZE; i++) {
        pthread_t thread;
        numbers[i] = i;
        ok = move_to(placement, cpus[i], err) &&
             (pthread_create(&thread, NULL, be_partner, &numbers[i]) == 0 ||
              error_set(err, "it cannot start a thread"));
    }
    ok = ok && move_to(placement, cpus[0], err);
    placement_destroy(placement);
    return ok;
}

int main(int argc, char **argv)
{
    struct error err = {.message = "usage: tare-kernel KERNEL BYTES CPU..."};
    kernel = argc > 3 ? find_kernel(argv[1]) : NULL;
    if (!kernel ||
        !prepare(&(struct bench){strtoull(argv[2], NULL, 10), argc - 4}, argv + 3, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return EXIT_NOT_MEASURED;
    }
    struct repetition repetitions[REPETITIONS];
    size_t count = shim_measure(kernel->iterate, LEAST_SECONDS, repetitions, REPETITIONS);
    json_t *list = json_array();
    for (struct repetition *one = repetitions; one < repetitions + count; one++)
        json_array_append_new(list, json_pack("{sI sf sf}", "iterations",
                                              (json_int_t)one->iterations, "real_seconds",
                                              one->real_seconds, "cpu_seconds", one->cpu_seconds));
    _exit(json_dumpfd(list, STDOUT_FILENO, JSON_COMPACT) != 0);
}
