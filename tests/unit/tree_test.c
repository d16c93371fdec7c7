#include "unit.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/units.h"
#include "os/os.h"
#include "os/tree.h"

/* Each sleep holds the output open. The first is an orphan in a session of its own. */
#define RUNAWAY "(setsid sh -c 'echo; exec sleep 600' &); "

/* Gives the read end of its output, once it has printed a line. */
static int start(const char *script, struct os_process *process)
{
    int output[2];
    char byte;
    struct error err;
    struct words argv = {(char *[]){"sh", "-c", (char *)script, NULL}, 3};
    assert_int_equal(pipe(output), 0);
    assert_true(os_process_create(&argv, &(struct words){0}, output[1], -1, process, &err));
    close(output[1]);
    os_process_start(process);
    assert_int_equal(read(output[0], &byte, 1), 1);
    return output[0];
}

static void assert_nobody_holds(int output)
{
    char byte;
    assert_int_equal(read(output, &byte, 1), 0);
    close(output);
}

static void await_exit(struct os_process *process)
{
    while (!process->exited_ns)
        os_wait(&process, 1, os_monotonic_ns() + NS_PER_SECOND);
}

static void an_exit_keeps_its_code(void **state)
{
    struct os_process process;
    int output = start("echo; exit 7", &process);
    await_exit(&process);
    os_process_reap(&process);
    assert_int_equal(WEXITSTATUS(process.status), 7);
    assert_true(process.usage.peak_rss_bytes > 0);
    assert_nobody_holds(output);
}

static void an_orphan_stays_in_the_tree(void **state)
{
    if (!os_sees_threads)
        skip();
    struct os_process process;
    int output = start(RUNAWAY "exec sleep 600", &process);
    pid_t *pids;
    while (os_descendants(process.pid, &pids) != 1 || getsid(pids[0]) != pids[0])
        free(pids);
    free(pids);
    os_process_reap(&process);
    assert_int_equal(WTERMSIG(process.status), SIGKILL);
    assert_nobody_holds(output);
}

static void a_daemon_ends_with_the_script_that_left_it(void **state)
{
    if (!os_sees_threads)
        skip();
    struct os_process process;
    int output = start(RUNAWAY, &process);
    await_exit(&process);
    os_process_reap(&process);
    assert_int_equal(process.status, 0);
    assert_nobody_holds(output);
}

static void nothing_outlives_a_parent_that_is_killed(void **state)
{
    if (!os_sees_threads)
        skip();
    int held[2];
    assert_int_equal(pipe(held), 0);
    pid_t parent = fork();
    if (parent == 0) {
        struct os_process process;
        struct error err;
        struct words argv = {(char *[]){"sh", "-c", RUNAWAY "sleep 600", NULL}, 3};
        os_process_create(&argv, &(struct words){0}, held[1], -1, &process, &err);
        os_process_start(&process);
        pause();
    }
    char byte;
    close(held[1]);
    assert_int_equal(read(held[0], &byte, 1), 1);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    assert_nobody_holds(held[0]);
}

int main(void)
{
    alarm(120);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exit_keeps_its_code),
        cmocka_unit_test(an_orphan_stays_in_the_tree),
        cmocka_unit_test(a_daemon_ends_with_the_script_that_left_it),
        cmocka_unit_test(nothing_outlives_a_parent_that_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
