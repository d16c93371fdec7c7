#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/secrets.h"

static void assert_masks(const char *text, const char *expected)
{
    char *masked = secrets_mask(text), *again = secrets_mask(masked);
    assert_string_equal(masked, expected);
    assert_string_equal(again, expected);
    free(masked);
    free(again);
}

static void a_secret_is_known_by_its_place(void **state)
{
    static const char *const cases[][2] = {
        {"-Ddb.PASSWORD=x1 -Xmx1g", "-Ddb.PASSWORD=* -Xmx1g"},
        {"-Djavax.net.ssl.keyStorePassword='a b' Main",
         "-Djavax.net.ssl.keyStorePassword='*' Main"},
        {"-javaagent:a.jar=licenseKey=x,port=1", "-javaagent:a.jar=licenseKey=*,port=1"},
        {"env AWS_SECRET_ACCESS_KEY=x/y DD_API_KEY=z java",
         "env AWS_SECRET_ACCESS_KEY=* DD_API_KEY=* java"},
        {"app --db-pass x --verbose", "app --db-pass * --verbose"},
        {"jdbc:mysql://h/d?password=x&user=u", "jdbc:mysql://h/d?password=*&user=u"},
        {"amqp://ann:p@ss@h:5672/v", "amqp://ann:*@h:5672/v"},
        {"https://x1@h/1", "https://*@h/1"},
        {"jdbc:oracle:thin:ann/x@h", "jdbc:oracle:thin:ann/*@h"},
        {"wrk -H 'Authorization: Basic eDp5' URL", "wrk -H 'Authorization: *' URL"},
        {"-Dheaders=Authorization=Bearer x1,a=b", "-Dheaders=Authorization=*,a=b"},
        {"-H 'Cookie: a=1; b=2' -H 'X-Api-Key: z'", "-H 'Cookie: *' -H 'X-Api-Key: *'"},
        {"curl -u ann:x URL", "curl -u ann:* URL"},
        {"{\"token\":\"a b\",\"n\":1}", "{\"token\":\"*\",\"n\":1}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_masks(cases[i][0], cases[i][1]);
}

/* It is too much for the stack of a pattern in machine code. */
static void a_cookie_of_thousands_of_parts_is_masked(void **state)
{
    struct words parts = {0};
    words_add(&parts, "Cookie: a=1");
    while (parts.count < 5000)
        words_add(&parts, "b=2");
    char *header = words_join(&parts, "; ");
    assert_masks(header, "Cookie: *");
    free(header);
    words_release(&parts);
}

static void other_text_stays(void **state)
{
    static const char *const texts[] = {
        "-Dmax_tokens=5 -Dtokenizer=a -Dbypass=1 -Dcache.key=user -Dauth=false -Dpassword=",
        "secrets.lua:5: unknown key \"a\"; --label takes KEY=VALUE",
        "/srv/secrets/a=b http://h:80/a@b async:cpu@1ms --token --verbose",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_masks(texts[i], texts[i]);
}

static void a_password_that_is_a_common_word_leaves_paths_and_terms(void **state)
{
    secrets_learn(&(struct words){(char *[]){"PGPASSWORD=parallel"}, 1});
    json_t *document = json_pack("{ss ss ss}", "gc", "parallel", "folder", "/home/parallel/r",
                                 "output", "tried parallel.");
    secrets_mask_document(document);
    assert_true(document_text_is(document, "gc", "parallel"));
    assert_true(document_text_is(document, "folder", "/home/parallel/r"));
    assert_true(document_text_is(document, "output", "tried *."));
    json_decref(document);
}

static void a_learnt_secret_is_masked_whole_whatever_it_holds(void **state)
{
    static const char letters[] = "Z \t'\"\\$,;&=:@/*";
    struct random random = {1};
    for (int round = 0; round < 300; round++) {
        char value[16] = "";
        for (size_t i = 0; i < 12; i++)
            value[i] = letters[i && i < 11 ? random_below(&random, sizeof letters - 1) : 0];
        struct words command = {0};
        words_take(&command, text_format("-Dpassword=%s", value));
        words_add(&command, "--token");
        words_add(&command, value);
        words_add(&command, "last");
        secrets_learn(&command);
        char *forms[] = {words_quote(&command), words_join(&command, " ")};
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            char *masked = secrets_mask(forms[i]);
            if (strchr(masked, 'Z') || !strstr(masked, " last"))
                fail_msg("%s became %s", forms[i], masked);
            free(masked);
            free(forms[i]);
        }
        words_release(&command);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_secret_is_known_by_its_place),
        cmocka_unit_test(a_cookie_of_thousands_of_parts_is_masked),
        cmocka_unit_test(other_text_stays),
        cmocka_unit_test(a_password_that_is_a_common_word_leaves_paths_and_terms),
        cmocka_unit_test(a_learnt_secret_is_masked_whole_whatever_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
