#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/words.h"

static void assert_splits(const char *line, const char *expected)
{
    struct words words = {0};
    struct error err;
    assert_true(words_split(line, &words, &err));
    char *joined = words_join(&words, "|");
    assert_string_equal(joined, expected);
    free(joined);
    words_release(&words);
}

static void a_line_splits_as_in_a_shell_but_expands_nothing(void **state)
{
    assert_splits("  -Xmx1g\t-ea\r\n", "-Xmx1g|-ea");
    assert_splits("-Da='b c' \"d \\\" e\" f\\ g ''", "-Da=b c|d \" e|f g|");
    assert_splits("$HOME `id` * ;", "$HOME|`id`|*|;");
}

static void an_open_quote_is_refused(void **state)
{
    struct words words = {0};
    struct error err;
    assert_false(words_split("-Dname=it's", &words, &err));
    assert_contains(err.message, "never closed");
    words_release(&words);
}

static struct words random_words(struct random *random)
{
    static const char alphabet[] = "ab-='\"\\ \t$`*;#~{}\n";
    struct words words = {0};
    for (uint64_t left = 1 + random_below(random, 4); left > 0; left--) {
        char word[8] = "";
        for (size_t i = random_below(random, sizeof word); i-- > 0;)
            word[i] = alphabet[random_below(random, sizeof alphabet - 1)];
        words_add(&words, word);
    }
    return words;
}

static void a_real_shell_and_tare_both_read_quoted_words_back(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 200; round++) {
        struct words words = random_words(&random);
        char *quoted = words_quote(&words), *joined = words_join(&words, "|");
        assert_splits(quoted, joined);

        char *command = text_format("printf '%%s|' %s", quoted), printed[64] = "";
        FILE *shell = popen(command, "r");
        assert_int_equal(fread(printed, 1, sizeof printed - 1, shell), strlen(joined) + 1);
        pclose(shell);
        assert_memory_equal(printed, joined, strlen(joined));
        free(command);
        free(quoted);
        free(joined);
        words_release(&words);
    }
}

static void the_nearest_word_forgives_slips_and_abbreviations(void **state)
{
    char *names[] = {"precision", "profiler", "pairs", "budget"};
    struct words candidates = {names, COUNT_OF(names)};
    assert_string_equal(words_nearest(&candidates, "budgte"), "budget");
    assert_string_equal(words_nearest(&candidates, "PRESICION"), "precision");
    assert_string_equal(words_nearest(&candidates, "prof"), "profiler");
    assert_null(words_nearest(&(struct words){0}, "pairs"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_splits_as_in_a_shell_but_expands_nothing),
        cmocka_unit_test(an_open_quote_is_refused),
        cmocka_unit_test(a_real_shell_and_tare_both_read_quoted_words_back),
        cmocka_unit_test(the_nearest_word_forgives_slips_and_abbreviations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
