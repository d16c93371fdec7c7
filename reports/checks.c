#include "reports/checks.h"

#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/wording.h"

/* The first four are always counted together, so that no zero among them goes unseen. */
static const struct {
    const char *name, *words;
} standings[] = {
    {"within", "within budget"},       {"over", "over"},       {"undecided", "undecided"},
    {"no budget", "without a budget"}, {"passed", "passed"},   {"failed", "failed"},
    {"error", "not measured"},         {"skipped", "skipped"},
};
#define BUDGET_STANDINGS 4

/* Frees the name and the message. */
static void add(json_t *checks, const json_t *entry, char *name, const char *standing,
                enum exit_code code, char *message)
{
    json_array_append_new(checks,
                          json_pack("{so ss si so sO* sO*}", "name", document_take_text(name),
                                    "standing", standing, "exit_code", code, "message",
                                    document_take_text(message ? message : text_copy("")),
                                    "seconds", json_object_get(entry, "seconds"), "overhead",
                                    json_object_get(entry, "overhead")));
}

static void add_comparison(json_t *checks, const json_t *comparison)
{
    enum exit_code code = wording_exit_code(comparison);
    const char *budget = document_get_text(comparison, "budget");
    if (budget && strcmp(budget, "within") != 0 && strcmp(budget, "over") != 0)
        budget = "undecided";
    add(checks, comparison, wording_full_label(comparison),
        code == EXIT_NOT_MEASURED ? "error"
        : budget                  ? budget
                                  : "no budget",
        code, wording_verdict(comparison));
}

/* Frees the name. */
static void add_by_status(json_t *checks, const json_t *entry, char *name, const char *status)
{
    bool is_bad_input = document_get_number(entry, "exit_code") == EXIT_BAD_INPUT;
    add(checks, entry, name, status,
        !strcmp(status, "passed") || !strcmp(status, "skipped") ? EXIT_ALL_HELD
        : !strcmp(status, "failed")                             ? EXIT_CHECK_FAILED
        : is_bad_input                                          ? EXIT_BAD_INPUT
                                                                : EXIT_NOT_MEASURED,
        text_copy(document_get_text(entry, "reason")));
}

static void add_cause(json_t *checks, const json_t *cause)
{
    const char *gc = document_get_text(cause, "gc"), *name = document_get_text(cause, "cause");
    add_by_status(checks, cause,
                  gc && json_is_number(json_object_get(cause, "jdk"))
                      ? text_format("%s, JDK %.0f, %s", name, document_get_number(cause, "jdk"), gc)
                      : text_copy(name),
                  document_text_is(cause, "status", "reproduced")    ? "passed"
                  : document_text_is(cause, "status", "unreachable") ? "skipped"
                  : json_object_get(cause, "failure")                ? "error"
                                                                     : "failed");
}

json_t *checks_of(const json_t *result)
{
    json_t *checks = json_array(), *entry;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, entry)
        add_comparison(checks, entry);
    json_array_foreach (json_object_get(result, "skipped"), index, entry)
        add_by_status(checks, entry, wording_full_label(entry), "skipped");
    json_array_foreach (json_object_get(result, "tests"), index, entry)
        add_by_status(checks, entry, text_copy(document_get_text(entry, "name")),
                      document_get_text(entry, "status"));
    json_array_foreach (json_object_get(result, "causes"), index, entry)
        add_cause(checks, entry);
    if (!document_text_is(result, "state", "complete"))
        add(checks, NULL, text_copy("the whole run"), "error", EXIT_NOT_MEASURED,
            text_copy("It did not finish, so some of it is missing"));
    else if (checks_were_all_skipped(result, checks))
        add(checks, NULL, text_copy("the whole run"), "error", EXIT_NOT_MEASURED,
            text_copy("Everything was skipped, so nothing has passed"));
    return checks;
}

bool checks_were_all_skipped(const json_t *result, const json_t *checks)
{
    /* A shard holds less than was planned, and its merge judges the whole. */
    return checks_count(checks, "skipped") >= document_get_number(result, "planned");
}

int checks_count(const json_t *checks, const char *standing)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(checks); i++)
        count += document_text_is(json_array_get(checks, i), "standing", standing);
    return count;
}

bool checks_holds(const json_t *check)
{
    return document_get_number(check, "exit_code") == EXIT_ALL_HELD;
}

char *checks_tally(const json_t *checks)
{
    int compared = 0;
    for (size_t i = 0; i < BUDGET_STANDINGS; i++)
        compared += checks_count(checks, standings[i].name);
    struct words parts = {0};
    for (size_t i = 0; i < COUNT_OF(standings); i++) {
        int count = checks_count(checks, standings[i].name);
        if (count || (compared && i < BUDGET_STANDINGS))
            words_take(&parts, text_format("%d %s", count, standings[i].words));
    }
    char *tally = parts.count ? words_join(&parts, ", ") : text_copy("nothing to check");
    words_release(&parts);
    return tally;
}

enum exit_code checks_exit_code(const json_t *result)
{
    static const int rank[] = {[EXIT_UNDECIDED] = 1,
                               [EXIT_CHECK_FAILED] = 2,
                               [EXIT_BAD_INPUT] = 3,
                               [EXIT_NOT_MEASURED] = 4};
    json_t *checks = checks_of(result);
    enum exit_code worst = EXIT_ALL_HELD;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        int code = (int)document_get_number(json_array_get(checks, i), "exit_code");
        worst = rank[code] > rank[worst] ? (enum exit_code)code : worst;
    }
    json_decref(checks);
    return worst;
}
