#include "collectors/readers/profile/jfr_keys.h"

#include "collectors/readers/profile/jfr_sources.h"

static uint32_t translate_stack(struct jfr_keys *keys, uint32_t number)
{
    struct jfr_stack stack = number ? jfr_stacks_get(keys->stacks, number) : (struct jfr_stack){0};
    uint32_t *names = memory_new(stack.depth + 1, sizeof *names);
    for (size_t i = 0; i < stack.depth; i++) {
        uint64_t *name = jfr_memo_at(&keys->own_methods, stack.methods[i]);
        if (!*name)
            *name = profiles_name(keys->profiles,
                                  jfr_stacks_method_name(keys->stacks, stack.methods[i]));
        names[i] = (uint32_t)*name;
    }
    uint32_t own = profiles_stack(keys->profiles, names, stack.depth);
    free(names);
    return own;
}

static uint32_t stack_of(struct jfr_keys *keys, const struct jfr_event *event)
{
    const struct jfr_field *field = jfr_stack_field(event->type);
    uint32_t number = 0;
    if (field)
        jfr_stacks_find(keys->stacks, &(struct jfr_stack_key){field, jfr_key(event, field)}, 1,
                        &number);
    uint64_t *own = jfr_memo_at(&keys->own_stacks, number);
    if (!*own)
        *own = translate_stack(keys, number);
    return (uint32_t)*own;
}

static uint32_t lone_frame(struct jfr_keys *keys, const char *text)
{
    uint32_t name = profiles_name(keys->profiles, text);
    return profiles_stack(keys->profiles, &name, name != 0);
}

static uint32_t cause_of(struct jfr_keys *keys, struct jfr_value event)
{
    char *cause = jfr_name(jfr_get(event, "cause"));
    uint32_t stack = lone_frame(keys, cause);
    free(cause);
    return stack;
}

static uint32_t name_of(struct jfr_keys *keys, struct jfr_value named, bool is_class)
{
    uint64_t *known = jfr_memo_at(&keys->own_names, named.entry);
    if (!named.entry || !*known) {
        char *name = jfr_name(jfr_get(named, is_class ? "name" : "javaName"));
        name = name ? name : jfr_name(jfr_get(named, "osName"));
        *known = (is_class ? profiles_class_name : profiles_name)(keys->profiles, name);
        free(name);
    }
    return (uint32_t)*known;
}

uint32_t jfr_lost_stack(struct jfr_keys *keys)
{
    return lone_frame(keys, "(samples lost)");
}

struct profile_key jfr_key_of(struct jfr_keys *keys, enum profile_kind kind,
                              const struct jfr_event *event)
{
    struct jfr_value value = jfr_event_value(event);
    bool is_lost = strcmp(event->type->name, JFR_LOST_SAMPLES_EVENT) == 0;
    return (struct profile_key){kind == PROFILE_GC ? cause_of(keys, value)
                                : is_lost          ? jfr_lost_stack(keys)
                                                   : stack_of(keys, event),
                                name_of(keys, jfr_source_thread(value), false),
                                name_of(keys, jfr_source_class(value), true)};
}

struct jfr_keys jfr_keys_create(struct profiles *profiles)
{
    return (struct jfr_keys){profiles, jfr_stacks_create(SIZE_MAX)};
}

void jfr_keys_enter(struct jfr_keys *keys, struct jfr_chunk *chunk)
{
    jfr_stacks_enter(keys->stacks, chunk);
    jfr_memo_clear(&keys->own_names);
}

void jfr_keys_release(struct jfr_keys *keys)
{
    jfr_stacks_destroy(keys->stacks);
    jfr_memo_clear(&keys->own_stacks);
    jfr_memo_clear(&keys->own_methods);
    jfr_memo_clear(&keys->own_names);
}
