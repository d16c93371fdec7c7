#include "plan/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"

#define CLASS_PATH "-Djava.class.path"
#define LARGEST_HEAP "MaxHeapSize"

static const char *after(const char *word, const char *prefix)
{
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

static bool is_among(const char *word, const char *const *list)
{
    while (*list && strcmp(word, *list) != 0)
        list++;
    return *list != NULL;
}

static bool names_class_path(const char *word)
{
    return is_among(word, (const char *[]){"-cp", "-classpath", "--class-path", "-jar", NULL});
}

static bool takes_a_value(const char *word)
{
    return names_class_path(word) ||
           is_among(word, (const char *[]){"-p", "--module-path", "--upgrade-module-path",
                                           "--add-opens", "--add-exports", "--add-reads",
                                           "--add-modules", "--limit-modules", "--patch-module",
                                           "--enable-native-access", "--source", NULL});
}

/* The JVM reports a file that is missing or malformed. */
static void add_file(const char *path, struct words *out)
{
    FILE *file = fopen(path, "re");
    char *line = NULL;
    struct error ignored;
    for (size_t size = 0; file && getline(&line, &size, file) > 0;) {
        line[strcspn(line, "#\r\n")] = '\0';
        words_split(line, out, &ignored);
    }
    free(line);
    if (file)
        fclose(file);
}

void options_expand(const struct words *words, struct words *out)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const char *path = *word == '@' ? word + 1 : after(word, "-XX:VMOptionsFile=");
        if (path)
            add_file(path, out);
        else
            words_add(out, word);
    }
}

size_t options_count_in(const struct words *command)
{
    size_t i = 1;
    for (; i < command->count; i++) {
        const char *word = command->items[i];
        if ((*word != '-' && *word != '@') || after(word, "--module=") ||
            is_among(word, (const char *[]){"-jar", "-m", "--module", NULL}))
            break;
        i += takes_a_value(word) && i + 1 < command->count;
    }
    return i - 1;
}

void options_of_command(const struct words *command, struct words *out)
{
    struct words all = {0};
    options_expand(command, &all);
    size_t end = 1 + options_count_in(&all);
    end += end + 1 < all.count && strcmp(all.items[end], "-jar") == 0 ? 2 : 0;
    for (size_t i = 1; i < end; i++)
        words_add(out, all.items[i]);
    words_release(&all);
}

/* What an option sets. The name is empty where a later one adds to it. */
struct setting {
    char name[256];
    const char *value;
};

static struct setting setting_named(const char *name, const char *value)
{
    struct setting setting = {.value = value};
    snprintf(setting.name, sizeof setting.name, "%.*s", (int)strcspn(name, "="), name);
    bool adds =
        is_among(setting.name, (const char *[]){"CompileCommand", "CompileOnly", "OnError",
                                                "OnOutOfMemoryError", "DisableIntrinsic", NULL}) ||
        after(name, "StartFlightRecording");
    return adds ? (struct setting){.value = ""} : setting;
}

static struct setting setting_at(char *const *word)
{
    static const char *const aliases[][2] = {{"-Xmx", LARGEST_HEAP},
                                             {"-Xms", "InitialHeapSize"},
                                             {"-Xmn", "-Xmn"},
                                             {"-Xss", "-Xss"},
                                             {"--class-path=", CLASS_PATH}};
    const char *rest, *equals = strchr(*word, '='), *value = equals ? equals + 1 : "";
    if (names_class_path(*word) && word[1])
        return setting_named(CLASS_PATH, word[1]);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if ((rest = after(*word, aliases[i][0])))
            return setting_named(aliases[i][1], rest);
    if ((rest = after(*word, "-XX:")))
        return *rest == '+' || *rest == '-' ? setting_named(rest + 1, rest)
                                            : setting_named(rest, value);
    return setting_named(after(*word, "-D") ? *word : "", value);
}

static double bytes_in(const char *text)
{
    double bytes;
    struct error ignored;
    return units_parse(UNIT_BYTES, text, &bytes, &ignored) ? bytes : -1;
}

static bool is_same_value(const struct setting *one, const struct setting *other)
{
    return strcmp(one->value, other->value) == 0 ||
           (!after(one->name, "-D") && bytes_in(one->value) >= 0 &&
            bytes_in(one->value) == bytes_in(other->value));
}

/* The last one counts. NULL if there is none. */
static char *const *find_setting(const struct words *options, const char *name)
{
    for (size_t i = options->count; *name && i-- > 0;)
        if (strcmp(setting_at(&options->items[i]).name, name) == 0)
            return &options->items[i];
    return NULL;
}

bool options_check_kept(const struct words *asked, const struct words *later, const char *whose,
                        struct error *err)
{
    for (size_t i = 0; i < asked->count; i++) {
        struct setting wanted = setting_at(&asked->items[i]);
        char *const *rival = find_setting(later, wanted.name);
        if (!rival || find_setting(asked, wanted.name) != &asked->items[i])
            continue;
        struct setting actual = setting_at(rival);
        if (strcmp(wanted.name, CLASS_PATH) == 0 && !is_same_value(&wanted, &actual))
            return error_input(err,
                               "the class path %s would have no effect, because %s sets its own; "
                               "give it with --class-path, or in a command of your own",
                               wanted.value, whose);
        if (!is_same_value(&wanted, &actual))
            return error_input(err,
                               "%s would have no effect, because %s has %s; take it out there, and "
                               "give it to the baseline with --baseline-flags",
                               asked->items[i], whose, *rival);
    }
    return true;
}

bool options_check_heap(double heap_bytes, const struct words *options, struct error *err)
{
    char *const *rival = find_setting(options, LARGEST_HEAP);
    if (rival && bytes_in(setting_at(rival).value) == heap_bytes)
        return true;
    rival = rival ? rival : find_setting(options, "MaxRAMPercentage");
    return !rival || error_input(err, "the heap is given as %s, but also by the flag %s; keep one",
                                 units_bytes(heap_bytes).text, *rival);
}
