#include "reports/checks.h"

#include <math.h>
#include <stdlib.h>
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
#define MOST_NAMED 5
/* Far above any plan; a damaged count must not fill the memory. */
#define MOST_PLANNED 1e6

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

json_t *checks_never_ran(const json_t *result)
{
    static const char *const lists[] = {"comparisons", "skipped", "tests"};
    json_t *names = json_array(), *entry;
    double count = document_get_number(result, "planned");
    if (document_text_is(result, "state", "complete") || !(count > 0 && count <= MOST_PLANNED))
        return names;
    size_t planned = (size_t)count, place;
    bool *began = memory_new(planned, sizeof *began);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_array_foreach (json_object_get(result, lists[i]), place, entry) {
            double index = document_get_number(entry, "index");
            if (index >= 0 && index < count)
                began[(size_t)index] = true;
        }
    const json_t *shard = json_object_get(result, "shard");
    for (size_t i = 0; i < planned; i++) {
        json_t *name = json_array_get(json_object_get(result, "planned_names"), i);
        if (!began[i] &&
            (!json_is_object(shard) || fmod((double)i, document_get_number(shard, "count")) + 1 ==
                                           document_get_number(shard, "number")))
            json_array_append(names, json_is_string(name) ? name : json_null());
    }
    free(began);
    return names;
}

char *checks_describe_never_ran(const json_t *result)
{
    json_t *names = checks_never_ran(result);
    size_t count = json_array_size(names);
    struct words named = {0};
    for (size_t i = 0; i < MOST_NAMED && json_is_string(json_array_get(names, i)); i++)
        words_take(&named, wording_one_line(json_string_value(json_array_get(names, i))));
    if (named.count && named.count < count)
        words_take(&named, text_format("and %zu more", count - named.count));
    char *joined = words_join(&named, "; ");
    char *text = count ? text_format("Of the %.0f planned, %zu never ran%s%s",
                                     document_get_number(result, "planned"), count,
                                     named.count ? ": " : "", joined)
                       : NULL;
    free(joined);
    words_release(&named);
    json_decref(names);
    return text;
}

static void add_unfinished(json_t *checks, const json_t *result)
{
    char *never_ran = checks_describe_never_ran(result);
    add(checks, NULL, text_copy("the whole run"), "error", EXIT_NOT_MEASURED,
        never_ran ? text_format("It did not finish. %s", never_ran)
                  : text_copy("It did not finish, so some of it is missing"));
    free(never_ran);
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
    json_array_foreach (json_object_get(result, "calibration"), index, entry)
        if (json_is_true(json_object_get(entry, "failed")))
            add(checks, NULL, text_format("calibration on %s", wording_text(entry, "workload")),
                "failed", EXIT_CHECK_FAILED,
                text_copy("Known answers came out wrong; tare doctor may say why"));
    if (!document_text_is(result, "state", "complete"))
        add_unfinished(checks, result);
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
