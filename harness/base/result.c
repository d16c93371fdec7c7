#include "base/result.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/document.h"
#include "base/memory.h"
#include "base/secrets.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What no report can do without. Any other field is shown as unavailable, or has a default in
 * docs/results.md. */
static const struct requirement {
    const char *list;
    const char *given; /* only an entry with this field needs them */
    const char *texts[9], *numbers[4];
    const char *unless; /* an entry with this field needs none of them */
} required[] = {
    {"comparisons",
     NULL,
     {"name", "workload", "profiler", "gc", "schedule", "metric", "scope", "verdict"},
     {"jdk", "cores", "pairs"}},
    {"comparisons", "budget", .numbers = {"budget_limit"}, .unless = "budgets"},
    {"comparisons", "budget_limit", {"budget"}},
    {"comparisons", "budgets", {"budget"}},
    {"skipped", NULL, {"name", "workload", "profiler", "gc", "reason"}, {"jdk"}},
    {"tests", NULL, {"name", "status"}},
    {"causes", NULL, {"cause", "status"}},
    {"benchmarks", NULL, {"name", "group"}},
    {"benchmarks", "value", {"unit"}, {"steps"}},
};

/* Resuming and merging go by the place of each entry in the plan. */
static const struct requirement required_of_scenarios[] = {
    {"comparisons", .numbers = {"index"}},
    {"skipped", .numbers = {"index"}},
    {"tests", .numbers = {"index"}},
};

static const char *find_missing(const json_t *entry, const struct requirement *requirement)
{
    if ((requirement->given && !json_object_get(entry, requirement->given)) ||
        (requirement->unless && json_object_get(entry, requirement->unless)))
        return NULL;
    for (const char *const *key = requirement->texts; *key; key++)
        if (!document_get_text(entry, *key))
            return *key;
    for (const char *const *key = requirement->numbers; *key; key++)
        if (!json_is_number(json_object_get(entry, *key)))
            return *key;
    return NULL;
}

static bool check_entries(const json_t *result, const struct requirement *requirements,
                          size_t count, const char *path, struct error *err)
{
    for (const struct requirement *one = requirements; one < requirements + count; one++) {
        const json_t *list = json_object_get(result, one->list);
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *missing = find_missing(json_array_get(list, i), one);
            if (missing)
                return error_input(err,
                                   "%s is damaged: entry %zu of its %s has no %s; restore it, "
                                   "or measure again",
                                   path, i + 1, one->list, missing);
        }
    }
    return true;
}

static bool check_shape(const json_t *result, const char *path, struct error *err)
{
    double format = document_get_number(result, "format");
    if (format > RESULT_FORMAT)
        return error_input(err, "%s has format %g, and this tare reads %d; use a newer tare", path,
                           format, RESULT_FORMAT);
    if (format != RESULT_FORMAT || !(json_is_array(json_object_get(result, "comparisons")) ||
                                     json_is_array(json_object_get(result, "causes"))))
        return error_input(err, "%s is not a result of tare's; name a run's folder", path);
    bool is_of_scenarios = json_object_get(result, "fingerprint") != NULL;
    if (is_of_scenarios && !json_is_number(json_object_get(result, "planned")))
        return error_input(
            err,
            "%s is damaged: it does not say how much was planned; restore it, or measure again",
            path);
    return check_entries(result, required, COUNT_OF(required), path, err) &&
           (!is_of_scenarios || check_entries(result, required_of_scenarios,
                                              COUNT_OF(required_of_scenarios), path, err));
}

static json_t *load_file(const char *path, struct error *err)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        error_input(err, "cannot read %s: %m; name a run's folder", path);
        return NULL;
    }
    char start[sizeof BYTE_ORDER_MARK] = "";
    if (!fgets(start, sizeof start, file) || strcmp(start, BYTE_ORDER_MARK) != 0)
        rewind(file);
    json_error_t fault;
    json_t *result = json_loadf(file, 0, &fault);
    fclose(file);
    if (!result)
        error_input(err, "%s:%d: this is not JSON in UTF-8 (%s); restore it, or measure again",
                    path, fault.line, fault.text);
    return result;
}

json_t *result_load(const char *path, struct error *err)
{
    struct stat status;
    char *file = stat(path, &status) == 0 && S_ISDIR(status.st_mode)
                     ? text_format("%s/result.json", path)
                     : text_copy(path);
    json_t *result = load_file(file, err);
    if (result && !check_shape(result, file, err)) {
        json_decref(result);
        result = NULL;
    }
    /* Those of tare 0.1.0 were stored unmasked. */
    secrets_learn_document(json_object_get(result, "command"));
    secrets_mask_document(result);
    free(file);
    return result;
}

bool result_is_finished(const json_t *comparison)
{
    return !json_is_null(json_object_get(comparison, "stopped_by")) &&
           !document_text_is(comparison, "stopped_by", "interrupt");
}

const char *result_method(const json_t *comparison)
{
    const char *method = document_get_text(comparison, "method");
    return method ? method : RESULT_FIRST_METHOD;
}

const char *result_machine_name(const json_t *result, const json_t *comparison)
{
    const char *names[] = {document_get_text(result, "machine_name"),
                           document_get_text(comparison, "machine_kind"),
                           document_get_text(json_object_get(result, "machine"), "kind")};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i])
            return names[i];
    return "an unknown machine";
}
