#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "plan/flags.h"

#define HEAP_BYTES (64.0 * 1024 * 1024)

/* Each flag stands between spaces. */
static const char *added(int major, const char *gc, int cores, const char *users_line)
{
    static char line[1024];
    struct words users = {0}, flags = {0};
    struct error err;
    assert_true(words_split(users_line, &users, &err));
    flags_add(&(struct jvm_settings){&(struct jdk){.major = major}, gc, HEAP_BYTES, cores}, &users,
              &flags);
    char *joined = words_join(&flags, " ");
    snprintf(line, sizeof line, " %s ", joined);
    free(joined);
    words_release(&users);
    words_release(&flags);
    return line;
}

static void a_side_never_believes_that_it_has_one_cpu(void **state)
{
    assert_contains(added(17, "g1", 1, ""), " -XX:ActiveProcessorCount=2 ");
    assert_contains(added(17, "g1", 6, ""), " -XX:ActiveProcessorCount=6 ");
}

static void the_flags_suit_the_jdk(void **state)
{
    assert_contains(added(8, "cms", 1, ""), " -Xloggc:");
    assert_contains(added(11, "z", 1, ""), " -XX:+UnlockExperimentalVMOptions -XX:+UseZGC ");
    assert_null(strstr(added(17, "z", 1, ""), "Unlock"));
}

static void the_users_own_heap_and_gc_are_not_fought(void **state)
{
    assert_contains(added(17, "g1", 1, ""), " -Xms64m -Xmx64m ");
    assert_contains(added(17, "g1", 1, "-Xmx1g -Xmx32M"), " -Xms32M ");
    assert_null(strstr(added(17, "g1", 1, "-Xms1g"), "-Xm"));
    assert_null(strstr(added(17, "g1", 1, "-XX:MaxRAMPercentage=50"), "-Xm"));
    assert_null(strstr(added(17, "g1", 1, "-XX:+UseSerialGC"), "UseG1GC"));
}

static void a_folder_fills_every_placeholder_once(void **state)
{
    char *filled = placeholders_fill_folder("a={dir}/x,b={dir}", "/{dir}");
    assert_string_equal(filled, "a=/{dir}/x,b=/{dir}");
    free(filled);
}

static void versions_give_their_major(void **state)
{
    assert_int_equal(jdk_major_of("1.8.0_472-b08"), 8);
    assert_int_equal(jdk_major_of("11.0.30-internal"), 11);
    assert_int_equal(jdk_major_of("25-ea+3"), 25);
    assert_int_equal(jdk_major_of("openjdk"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_never_believes_that_it_has_one_cpu),
        cmocka_unit_test(the_flags_suit_the_jdk),
        cmocka_unit_test(the_users_own_heap_and_gc_are_not_fought),
        cmocka_unit_test(a_folder_fills_every_placeholder_once),
        cmocka_unit_test(versions_give_their_major),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
