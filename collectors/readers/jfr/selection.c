#include "collectors/readers/jfr/selection.h"

#include <fnmatch.h>
#include <stdlib.h>

#define MOST_SUGGESTIONS 1000

struct jfr_selection jfr_selection_create(const struct words *lists)
{
    struct jfr_selection selection = {0};
    for (size_t i = 0; i < lists->count; i++) {
        char *list = text_copy(lists->items[i]), *rest;
        size_t before = selection.patterns.count;
        for (char *name = strtok_r(list, ", ", &rest); name; name = strtok_r(NULL, ", ", &rest))
            words_add(&selection.patterns, name);
        if (selection.patterns.count == before) /* an unset shell variable must not select all */
            words_add(&selection.patterns, "");
        free(list);
    }
    selection.matched = memory_new(selection.patterns.count, sizeof(bool));
    return selection;
}

void jfr_selection_release(struct jfr_selection *selection)
{
    words_release(&selection->patterns);
    words_release(&selection->seen);
    free(selection->matched);
}

static const char *without_package(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

bool jfr_selects(struct jfr_selection *selection, const char *event_name)
{
    bool selected = !selection->patterns.count;
    for (size_t i = 0; i < selection->patterns.count; i++) {
        const char *pattern = selection->patterns.items[i];
        if (fnmatch(pattern, event_name, FNM_CASEFOLD) == 0 ||
            fnmatch(pattern, without_package(event_name), FNM_CASEFOLD) == 0)
            selected = selection->matched[i] = true;
    }
    if (selection->seen.count < MOST_SUGGESTIONS) {
        words_add(&selection->seen, event_name);
        words_add(&selection->seen, without_package(event_name));
    }
    return selected;
}

void jfr_select_types(struct jfr_selection *selection, struct jfr_metadata *metadata)
{
    for (size_t i = 0; i < metadata->type_count; i++) {
        struct jfr_type *type = &metadata->types[i];
        type->wanted = type->is_event && jfr_selects(selection, type->name);
    }
}

bool jfr_selection_check(const struct jfr_selection *selection, struct error *err)
{
    for (size_t i = 0; i < selection->patterns.count; i++) {
        const char *pattern = selection->patterns.items[i];
        if (selection->matched[i])
            continue;
        const char *nearest = words_nearest(&selection->seen, pattern);
        return error_input(err,
                           "no event is called \"%s\"; did you mean \"%s\"? (without --event, "
                           "tare inspect lists the events)",
                           pattern, nearest ? nearest : "*");
    }
    return true;
}
