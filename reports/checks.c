#include "reports/checks.h"

#include "base/document.h"
#include "base/memory.h"
#include "base/result.h"
#include "reports/wording.h"

/* Frees the name and the message. */
static void add(json_t *checks, const json_t *entry, char *name, const char *status, char *message)
{
    json_array_append_new(
        checks, json_pack("{so ss so sf sO*}", "name", document_take_text(name), "status", status,
                          "message", document_take_text(message ? message : text_copy("")),
                          "seconds", json_number_value(json_object_get(entry, "seconds")),
                          "overhead", json_object_get(entry, "overhead")));
}

static char *reason_of(const json_t *entry)
{
    return text_copy(document_get_text(entry, "reason"));
}

static void add_cause(json_t *checks, const json_t *cause)
{
    const char *gc = document_get_text(cause, "gc"), *name = document_get_text(cause, "cause");
    add(checks, cause,
        gc ? text_format("%s, JDK %.0f, %s", name, document_get_number(cause, "jdk"), gc)
           : text_copy(name),
        document_text_is(cause, "status", "reproduced")    ? "passed"
        : document_text_is(cause, "status", "unreachable") ? "skipped"
        : json_object_get(cause, "failure")                ? "error"
                                                           : "failed",
        reason_of(cause));
}

json_t *checks_of(const json_t *result)
{
    json_t *checks = json_array(), *entry;
    size_t index;
    json_array_foreach (json_object_get(result, "comparisons"), index, entry) {
        enum exit_code code =
            result_is_finished(entry) ? wording_exit_code(entry) : EXIT_NOT_MEASURED;
        add(checks, entry, wording_full_label(entry),
            code == EXIT_ALL_HELD       ? "passed"
            : code == EXIT_CHECK_FAILED ? "failed"
                                        : "error",
            wording_verdict(entry));
    }
    json_array_foreach (json_object_get(result, "skipped"), index, entry)
        add(checks, entry, wording_full_label(entry), "skipped", reason_of(entry));
    json_array_foreach (json_object_get(result, "tests"), index, entry)
        add(checks, entry, text_copy(document_get_text(entry, "name")),
            document_get_text(entry, "status"), reason_of(entry));
    json_array_foreach (json_object_get(result, "causes"), index, entry)
        add_cause(checks, entry);
    if (!document_text_is(result, "state", "complete"))
        add(checks, NULL, text_copy("the whole run"), "error",
            text_copy("It did not finish, so some of it is missing"));
    return checks;
}
