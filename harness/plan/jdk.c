#include "plan/jdk.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "os/os.h"

#define QUESTION_TIMEOUT_NS (30 * NS_PER_SECOND)
#define ANSWER_LINES 6

const struct words *jdk_option_variables(void)
{
    static char *names[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", NULL};
    static const struct words variables = {names, COUNT_OF(names) - 1};
    return &variables;
}

/* Returns whether it exited with 0. The caller frees the output. */
static bool ask(const char *java, const struct words *flags, const char *question, char **output)
{
    struct words argv = {0};
    words_add(&argv, java);
    words_extend(&argv, flags);
    words_add(&argv, question);
    struct error err;
    struct os_process process;
    int fd = os_memory_file(&err);
    bool ran = fd >= 0 && os_process_create(&argv, jdk_option_variables(), fd, -1, &process, &err);
    if (ran) {
        os_process_start(&process);
        os_wait((struct os_process *[]){&process}, 1, process.started_ns + QUESTION_TIMEOUT_NS);
        os_process_reap(&process);
    }
    *output = ran ? files_tail(fd, ANSWER_LINES) : text_copy(err.message);
    if (fd >= 0)
        close(fd);
    words_release(&argv);
    return ran && process.status == 0;
}

/* Only the JVM's own word shows that it lacks something. It may also fail for want of memory. */
static bool is_refusal(const char *output)
{
    return strstr(output, "Unrecognized VM option") || strstr(output, "GC not supported");
}

enum jdk_answer jdk_try(struct jdk *jdk, const struct words *flags)
{
    char *key = words_join(flags, " "), *output = NULL;
    enum jdk_answer answer = JDK_STARTS;
    while (answer < JDK_ANSWERS && !words_contain(&jdk->tried[answer], key))
        answer++;
    if (answer == JDK_ANSWERS) {
        bool started = ask(jdk->java, flags, "-version", &output);
        answer = is_refusal(output) ? JDK_REFUSES : started ? JDK_STARTS : JDK_FAILS;
        words_add(&jdk->tried[answer], key);
        if (answer == JDK_FAILS && !jdk->first_failure)
            jdk->first_failure = text_copy(output);
    }
    free(output);
    free(key);
    return answer;
}

bool jdk_check_hotspot(struct jdk *jdk, struct error *err)
{
    static const char *const names[] = {"Server VM", "Client VM", "Minimal VM", "Zero VM"};
    char *output = NULL;
    bool has_answered = !jdk->is_hotspot && ask(jdk->java, &(struct words){0}, "-version", &output);
    for (size_t i = 0; has_answered && i < COUNT_OF(names); i++)
        jdk->is_hotspot |= strstr(output, names[i]) != NULL;
    bool ok = !has_answered || jdk->is_hotspot ||
              error_input(err,
                          "%s is not HotSpot, the only JVM that tare can measure; choose another "
                          "with --jdk. It says:\n%s",
                          jdk->home, output);
    free(output);
    return ok;
}

static const char *without_leading_one(const char *version)
{
    return strncmp(version, "1.", 2) == 0 ? version + 2 : version;
}

int jdk_major_of(const char *version)
{
    long major =
        isdigit((unsigned char)*version) ? strtol(without_leading_one(version), NULL, 10) : 0;
    return major > 0 && major < 1000 ? (int)major : 0;
}

/* Not every JDK has a release file, and -fullversion answers without starting a JVM. */
static void identify(struct jdk *jdk)
{
    char *output;
    bool ran = ask(jdk->java, &(struct words){0}, "-fullversion", &output);
    const char *quote = strchr(output, '"');
    if (ran && quote && (jdk->major = jdk_major_of(quote + 1)))
        jdk->version = text_format("%.*s", (int)strcspn(quote + 1, "\""), quote + 1);
    if (!jdk->version)
        jdk->problem = text_format("%s -fullversion gave no version: %s", jdk->java, output);
    else if (jdk->major < OLDEST_JDK)
        jdk->problem = text_format("%s is older than JDK %d", jdk->home, OLDEST_JDK);
    free(output);
}

static struct jdk *add_java(struct jdks *jdks, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        return NULL;
    char *java = realpath(path, NULL);
    for (size_t i = 0; java && i < jdks->count; i++)
        if (strcmp(jdks->items[i]->java, java) == 0) {
            free(java);
            return jdks->items[i];
        }
    if (!java)
        return NULL;
    struct jdk *jdk = memory_new(1, sizeof *jdk);
    jdk->java = java;
    jdk->home = text_copy(java);
    for (int level = 0; level < 2 && strrchr(jdk->home, '/'); level++)
        *strrchr(jdk->home, '/') = '\0';
    identify(jdk);
    jdks->items = memory_grow(jdks->items, jdks->count, sizeof(struct jdk *));
    return jdks->items[jdks->count++] = jdk;
}

static struct jdk *add_below(struct jdks *jdks, const char *folder, const char *rest)
{
    char *path = text_format("%s%s", folder, rest);
    struct jdk *jdk = add_java(jdks, path);
    free(path);
    return jdk;
}

static struct jdk *add_from_path_variable(struct jdks *jdks)
{
    char *folders = text_copy(getenv("PATH")), *rest = folders;
    struct jdk *jdk = NULL;
    for (char *folder; !jdk && (folder = strsep(&rest, ":"));)
        jdk = add_below(jdks, folder, "/java");
    free(folders);
    return jdk;
}

static void add_each_in(struct jdks *jdks, const char *prefix, const char *folder)
{
    if (!prefix)
        return;
    char *pattern = text_format("%s%s/*", prefix, folder);
    glob_t homes;
    if (glob(pattern, 0, NULL, &homes) == 0)
        for (size_t i = 0; i < homes.gl_pathc; i++)
            add_below(jdks, homes.gl_pathv[i], "/bin/java");
    globfree(&homes);
    free(pattern);
}

void jdks_search(struct jdks *jdks)
{
    if (jdks->searched)
        return;
    jdks->searched = true;
    const char *java_home = getenv("JAVA_HOME"), *data_home = getenv("XDG_DATA_HOME");
    if (java_home)
        add_below(jdks, java_home, "/bin/java");
    add_from_path_variable(jdks);
    add_each_in(jdks, "", "/usr/lib/jvm");
    if (data_home && *data_home)
        add_each_in(jdks, data_home, "/tare/jdks");
    else
        add_each_in(jdks, getenv("HOME"), "/.local/share/tare/jdks");
    add_each_in(jdks, getenv("HOME"), "/.sdkman/candidates/java");
}

static bool has_version(const struct jdk *jdk, const char *wanted)
{
    const char *version = without_leading_one(jdk->version);
    wanted = without_leading_one(wanted);
    return strncmp(version, wanted, strlen(wanted)) == 0 &&
           !isdigit((unsigned char)version[strlen(wanted)]);
}

static struct jdk *find_version(struct jdks *jdks, const char *version, struct error *err)
{
    struct words others = {0};
    struct jdk *found = NULL, *silent = NULL;
    /* The next JDK is no stand-in for a default one that does not answer. */
    for (size_t i = 0; i < jdks->count && !found && (version || !silent); i++) {
        struct jdk *jdk = jdks->items[i];
        if (!jdk->version)
            silent = silent ? silent : jdk;
        else if (!jdk->problem && (!version || has_version(jdk, version)))
            found = jdk;
        else if (!jdk->problem)
            words_add(&others, jdk->version);
    }
    char *list = words_join(&others, ", ");
    if (!found && silent && !version)
        error_set(err, "%s; repair that JDK, or choose another with --jdk", silent->problem);
    else if (!found && silent)
        error_input(err, "JDK %s was not found, but %s; repair that JDK, or give another's path",
                    version, silent->problem);
    else if (!found && others.count)
        error_input(err, "JDK %s was not found, only %s; install it, or give its path", version,
                    list);
    else if (!found)
        error_set(err, "no JDK was found; install one, or set JAVA_HOME");
    free(list);
    words_release(&others);
    return found;
}

struct jdk *jdks_find(struct jdks *jdks, const char *wanted, struct error *err)
{
    jdks_search(jdks);
    const char *version = wanted;
    if (wanted && strncasecmp(wanted, "jdk", 3) == 0)
        version += 3 + strspn(wanted + 3, " -");
    if (!wanted || (jdk_major_of(version) && !strchr(wanted, '/')))
        return find_version(jdks, version, err);

    struct jdk *jdk = strcmp(wanted, "java") == 0 ? add_from_path_variable(jdks) : NULL;
    if (!jdk)
        jdk = add_below(jdks, wanted, "/bin/java");
    if (!jdk)
        jdk = add_java(jdks, wanted);
    if (!jdk)
        error_input(err, "\"%s\" is neither a version nor the path of a JDK; see tare list jdks",
                    wanted);
    else if (jdk->problem)
        error_input(err, "%s", jdk->problem);
    return jdk && !jdk->problem ? jdk : NULL;
}

void jdks_release(struct jdks *jdks)
{
    for (size_t i = 0; i < jdks->count; i++) {
        struct jdk *jdk = jdks->items[i];
        free(jdk->java);
        free(jdk->home);
        free(jdk->version);
        free(jdk->problem);
        free(jdk->first_failure);
        for (int answer = 0; answer < JDK_ANSWERS; answer++)
            words_release(&jdk->tried[answer]);
        free(jdk);
    }
    free(jdks->items);
    *jdks = (struct jdks){0};
}
