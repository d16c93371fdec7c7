/* Pinning a process whose threads keep starting and ending. */
#include "unit.h"

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plan/placement/machine.h"

#define IDLE_THREADS 200
#define MOVES 60

static void *idle(void *unused)
{
    pause();
    return NULL;
}

static void *end_at_once(void *unused)
{
    return NULL;
}

static _Noreturn void churn(void)
{
    pthread_t thread;
    for (int i = 0; i < IDLE_THREADS; i++)
        pthread_create(&thread, NULL, idle, NULL);
    for (;;)
        if (pthread_create(&thread, NULL, end_at_once, NULL) == 0)
            pthread_join(thread, NULL);
}

static void threads_that_come_and_go_are_no_failure(void **state)
{
    struct error err;
    struct placement *placement = placement_create(&err);
    assert_non_null(placement);
    if (!os_sees_threads || placement_cpu_count(placement) < 2) {
        placement_destroy(placement);
        print_message("# this needs Linux and two CPUs\n");
        skip();
    }
    pid_t child = os_fork_worker();
    assert_true(child >= 0);
    if (child == 0)
        churn();
    while (os_thread_count(child) <= IDLE_THREADS)
        usleep(1000);
    hwloc_bitmap_t sets[] = {hwloc_bitmap_alloc(), hwloc_bitmap_alloc()};
    hwloc_bitmap_only(sets[0], (unsigned)hwloc_bitmap_first(placement->usable));
    hwloc_bitmap_only(sets[1], (unsigned)hwloc_bitmap_last(placement->usable));
    int right = 0;
    for (int i = 0; i < MOVES; i++)
        right += placement_bind_process(placement, child, sets[i % 2], &err) &&
                 !placement_is_bound(placement, child, sets[1 - i % 2]);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    assert_int_equal(right, MOVES);
    assert_false(placement_bind_process(placement, child, sets[0], &err));
    hwloc_bitmap_free(sets[0]);
    hwloc_bitmap_free(sets[1]);
    placement_destroy(placement);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_that_come_and_go_are_no_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
