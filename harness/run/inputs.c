#include "run/inputs.h"

#include <dirent.h>
#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "base/document.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "base/units.h"
#include "os/os.h"
#include "run/hash.h"

/* What may stand around a path in a flag, as in -javaagent:a.jar=config=b.yml,port=1. */
#define AROUND_A_PATH ":=,;@\"'"

struct digest {
    uint64_t hash;
    size_t files;
    int64_t since_epoch_ns;
    bool is_output;
};

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool is_for_class_loader(const char *name)
{
    static const char *const suffixes[] = {".class", ".jar", ".properties", ".yml", ".yaml"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (ends_with(name, suffixes[i]))
            return true;
    return false;
}

static void digest_path(struct digest *digest, const char *path);

static void digest_folder(struct digest *digest, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = text_format("%s/%s", folder, name);
        struct stat status;
        /* No package's name has a dot or a hyphen, which spares a walk through .git or tare-runs.
         */
        if (is_for_class_loader(name)) {
            hash_add_text(&digest->hash, name);
            digest_path(digest, path);
        } else if (!strpbrk(name, ".-") && lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            digest_folder(digest, path);
        }
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
}

static void digest_path(struct digest *digest, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        digest_folder(digest, path);
    /* The files of /proc have no size, and are never the same twice. */
    if (!exists || !S_ISREG(status.st_mode) || !status.st_size)
        return;
    int64_t changed_ns = status.st_ctim.tv_sec * NS_PER_SECOND + status.st_ctim.tv_nsec;
    digest->is_output |= changed_ns >= digest->since_epoch_ns && changed_ns <= os_epoch_ns();
    digest->files += !digest->is_output && hash_add_file(&digest->hash, path);
}

char *inputs_digest(const char *path, int64_t since_epoch_ns)
{
    struct digest digest = {.hash = HASH_START, .since_epoch_ns = since_epoch_ns};
    digest_path(&digest, path);
    return digest.files && !digest.is_output ? text_format("%016" PRIx64, digest.hash) : NULL;
}

/* Takes both texts. */
static void put(struct inputs *inputs, char *name, char *digest)
{
    if (digest)
        json_object_set_new(inputs->digests, name, document_take_text(digest));
    free(name);
}

void inputs_add_path(struct inputs *inputs, const char *path)
{
    char *shipped = files_shipped("");
    if (!json_object_get(inputs->digests, path) && strncmp(path, shipped, strlen(shipped)) != 0 &&
        !secrets_is_telling_name(path))
        put(inputs, text_copy(path), inputs_digest(path, inputs->since_epoch_ns));
    free(shipped);
}

void inputs_add_jdk(struct inputs *inputs, const char *wanted, const struct jdk *jdk)
{
    char *name = wanted ? text_format("the JDK \"%s\"", wanted) : text_copy("the default JDK");
    if (json_object_get(inputs->digests, name)) {
        free(name);
        return;
    }
    /* Two builds may share a version. Shards on different CPUs need different ones. */
    struct utsname system;
    uname(&system);
    static const char *const places[] = {"lib", "lib/*", "jre/lib", "jre/lib/*"};
    char *build = text_format("the %s build of %s", system.machine, name);
    glob_t found = {0};
    bool has_library = false;
    for (size_t i = 0; !has_library && i < COUNT_OF(places); i++) {
        char *pattern = text_format("%s/%s/server/libjvm.*", jdk->home, places[i]);
        has_library = glob(pattern, 0, NULL, &found) == 0;
        free(pattern);
    }
    put(inputs, name, text_copy(jdk->version));
    put(inputs, build, has_library ? inputs_digest(found.gl_pathv[0], INT64_MAX) : NULL);
    globfree(&found);
}

static void add_class_path(struct inputs *inputs, const char *class_path)
{
    char *copy = text_copy(class_path), *rest = copy;
    for (char *entry; (entry = strsep(&rest, ":"));) {
        if (ends_with(entry, "*"))
            entry[strlen(entry) - 1] = '\0';
        inputs_add_path(inputs, *entry ? entry : ".");
    }
    free(copy);
}

/* Only a class path's folders are walked: any other may be as large as a disk. */
static void add_file(struct inputs *inputs, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && !ends_with(path, "/bin/java"))
        inputs_add_path(inputs, path);
}

/* Returns whether they say where a JVM finds its classes. */
static bool add_words(struct inputs *inputs, const struct words *words)
{
    static char *options[] = {"-cp", "-classpath", "--class-path", "-p", "--module-path"};
    const struct words path_options = {options, COUNT_OF(options)};
    bool has_class_path = words_contain(words, "-jar");
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *value = strchr(word, '=');
        char *name = text_format("%.*s", (int)strcspn(word, "="), word);
        if (words_contain(&path_options, name) && (value || i + 1 < words->count)) {
            add_class_path(inputs, value ? value + 1 : words->items[i + 1]);
            has_class_path = true;
        }
        free(name);
        add_file(inputs, word);
        char *copy = text_copy(word), *rest = copy;
        for (char *piece; (piece = strsep(&rest, AROUND_A_PATH));)
            add_file(inputs, piece);
        free(copy);
    }
    return has_class_path;
}

/* As the launcher does, reads each @FILE as more words. */
static bool add_command(struct inputs *inputs, const struct words *command)
{
    struct words all = {0};
    words_extend(&all, command);
    for (size_t i = 0; i < command->count; i++) {
        FILE *file = *command->items[i] == '@' ? fopen(command->items[i] + 1, "re") : NULL;
        if (!file)
            continue;
        char *line = NULL;
        for (size_t room = 0; getline(&line, &room, file) > 0;)
            words_split(line, &all, &(struct error){0});
        free(line);
        fclose(file);
    }
    bool has_class_path = add_words(inputs, &all);
    words_release(&all);
    return has_class_path;
}

static void add_default_class_path(struct inputs *inputs)
{
    const char *variable = getenv("CLASSPATH");
    add_class_path(inputs, variable ? variable : ".");
}

static void add_arm(struct inputs *inputs, const struct arm *arm)
{
    const struct workload *workload = &arm->workload;
    const struct words *lists[] = {&workload->command, &workload->arguments, &workload->flags,
                                   &workload->load,    &workload->ready,     &arm->flags};
    bool has_class_path = false;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        has_class_path |= add_command(inputs, lists[i]);
    add_command(inputs, &arm->profiler.flags);
    add_words(inputs, &arm->profiler.environment);
    add_words(inputs, &arm->environment);
    for (size_t i = 0; i < arm->profiler.attach.count; i++) {
        struct words command = {0};
        words_split(arm->profiler.attach.items[i], &command, &(struct error){0});
        add_words(inputs, &command);
        words_release(&command);
    }
    add_class_path(inputs, workload->class_path);
    if (workload->command.count && !workload->is_wrapped && !has_class_path)
        add_default_class_path(inputs);
}

void inputs_add_comparison(struct inputs *inputs, const struct comparison_plan *plan)
{
    for (size_t i = 0; i < plan->arm_count; i++)
        add_arm(inputs, &plan->arms[i]);
}

void inputs_add_test(struct inputs *inputs, json_t *entry)
{
    json_t *item;
    size_t index;
    json_array_foreach (json_object_get(entry, "inputs"), index, item)
        inputs_add_path(inputs, json_string_value(item));
    json_object_del(entry, "inputs");
    json_array_foreach (json_object_get(entry, "launches"), index, item) {
        struct words command = {0};
        words_split(document_get_text(item, "command"), &command, &(struct error){0});
        if (!add_command(inputs, &command))
            add_default_class_path(inputs);
        words_release(&command);
    }
}

const char *inputs_find_change(const json_t *digests, const json_t *others)
{
    const char *name;
    json_t *digest;
    json_object_foreach ((json_t *)digests, name, digest)
        if (json_object_get(others, name) && !json_equal(digest, json_object_get(others, name)))
            return name;
    return NULL;
}
