/* Each JVM that gets tare's flags names its GC log and its account by its process id, so those
 * files say which JVMs the flags reached. Of several, the one measured is the last that is running
 * when the launch is ready, since a launcher starts before its program. Where the command is timed
 * whole, it is the one that lived longest. */
#include "launch/wrapper.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/live/perfdata.h"
#include "os/tree.h"
#include "plan/arm_flags.h"
#include "plan/flags.h"
#include "plan/options.h"

#define OPTIONS_FILE "jvm.options"
#define FIRST_JDK_WITH_OPTIONS_FILE 9
#define SCRIPT_GRACE_NS (2 * NS_PER_SECOND)
#define VARIABLE "JAVA_TOOL_OPTIONS="
#define NOT_REACHED                                                                                \
    "tare's flags reached no JVM; the command must start one itself, and not use a daemon. If it " \
    "clears JAVA_TOOL_OPTIONS, put {flags} in it or in a variable, as in --env "                   \
    "'JAVA_OPTS={flags}'"

bool wrapper_is_used(const struct launch *launch)
{
    return launch->workload->is_wrapped && launch->order.task != TASK_EMPTY;
}

/* Frees the text. */
static char *replace(char *text, const char *old, const char *new)
{
    char *replaced = placeholders_fill(text, old, new);
    free(text);
    return replaced;
}

static struct words flags_of(const struct arm *arm)
{
    struct words added = {0}, asked = {0}, flags = {0};
    arm_flags(arm, &added, &asked);
    /* Or the account would hold only the first 1,024 bytes of the flags. */
    words_add(&flags, "-XX:PerfMaxStringConstLength=32768");
    words_add(&flags, "-XX:PerfDataMemorySize=262144");
    for (size_t i = 0; i < added.count; i++)
        words_take(&flags,
                   replace(placeholders_fill(added.items[i], "/" GC_LOG_NAME, "/%p." GC_LOG_NAME),
                           "/" JVM_ACCOUNT_NAME, "/%p." JVM_ACCOUNT_NAME));
    options_expand(&asked, &flags);
    words_release(&added);
    words_release(&asked);
    return flags;
}

/* As a JVM reads them from a file or a variable, which have quotes but no escapes. */
static char *join_for_jvm(const struct words *flags, const char *separator)
{
    struct words quoted = {0};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        const char *quote = strchr(flag, '\'') ? "\"" : strpbrk(flag, "\" \t") ? "'" : "";
        words_take(&quoted, text_format("%s%s%s", quote, flag, quote));
    }
    char *text = words_join(&quoted, separator);
    words_release(&quoted);
    return text;
}

/* Scripts split, quote and evaluate their variables each in its own way. One plain word that names
 * a file passes through them all. */
static struct words stand_in_for(const struct words *flags, const struct jdk *jdk)
{
    struct words words = {0};
    if (jdk->major >= FIRST_JDK_WITH_OPTIONS_FILE)
        words_add(&words, "-XX:VMOptionsFile=" PLAIN_FOLDER_PLACEHOLDER "/" OPTIONS_FILE);
    else
        for (size_t i = 0; i < flags->count; i++)
            words_take(&words, placeholders_fill(flags->items[i], FOLDER_PLACEHOLDER,
                                                 PLAIN_FOLDER_PLACEHOLDER));
    return words;
}

/* Says whether any had the placeholder. */
static bool add_with_flags(const struct words *texts, const struct words *flags, struct words *out)
{
    bool is_placed = false;
    char *line = join_for_jvm(flags, " ");
    for (size_t i = 0; i < texts->count; i++) {
        is_placed |= strstr(texts->items[i], FLAGS_PLACEHOLDER) != NULL;
        if (strcmp(texts->items[i], FLAGS_PLACEHOLDER) == 0)
            words_extend(out, flags);
        else
            words_take(out, placeholders_fill(texts->items[i], FLAGS_PLACEHOLDER, line));
    }
    free(line);
    return is_placed;
}

static void add_option_variable(const struct words *flags, struct words *variables)
{
    const char *users = "";
    for (size_t i = 0; i < variables->count; i++)
        if (strncmp(variables->items[i], VARIABLE, strlen(VARIABLE)) == 0)
            users = variables->items[i] + strlen(VARIABLE);
    char *line = join_for_jvm(flags, " ");
    words_take(variables, text_format(VARIABLE "%s %s", line, users));
    free(line);
}

static bool save_flags(const struct jvm *jvm, const struct words *flags, struct error *err)
{
    struct words filled = {0};
    jvm_fill_all(jvm, flags, &filled);
    char *text = join_for_jvm(&filled, "\n");
    bool ok = jvm_save_text(jvm, OPTIONS_FILE, text, err);
    free(text);
    words_release(&filled);
    return ok;
}

bool wrapper_prepare(struct launch *launch, struct error *err)
{
    const struct arm *arm = launch->order.arm;
    struct words flags = flags_of(arm), stand_in = stand_in_for(&flags, arm->jdk);
    struct words command = {0}, variables = {0};
    const char *path = getenv("PATH");
    words_take(&variables, text_format("JAVA_HOME=%s", arm->jdk->home));
    words_take(&variables,
               text_format("PATH=%s/bin:%s", arm->jdk->home, path ? path : "/usr/bin:/bin"));
    bool is_in_command = add_with_flags(&arm->workload.command, &stand_in, &command);
    if (!add_with_flags(&arm->environment, &stand_in, &variables) && !is_in_command)
        add_option_variable(&stand_in, &variables);
    bool ok =
        jvm_prepare(&launch->jvm,
                    &(struct jvm_order){arm->workload.command.items[0], &arm->profiler.environment,
                                        &(struct words){command.items + 1, command.count - 1},
                                        arm->profiler.files, arm->profiler.file_count, &variables},
                    err) &&
        save_flags(&launch->jvm, &flags, err);
    words_release(&flags);
    words_release(&stand_in);
    words_release(&command);
    words_release(&variables);
    return ok;
}

/* NULL if that JVM has none. JDK 8 has a form of its own. */
static char *find_gc_log(const struct launch *launch, pid_t pid)
{
    static const char *const prefixes[] = {"", "pid"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        char *path = text_format("%s/%s%d." GC_LOG_NAME, launch->jvm.folder, prefixes[i], pid);
        if (access(path, F_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

/* A script may move JDK 8's GC log, and a flag may hide the counters, but hardly both. */
static bool has_flags(const struct launch *launch, pid_t pid)
{
    char *log = find_gc_log(launch, pid);
    struct perfdata counters = perfdata_of(pid);
    bool has = log || strstr(perfdata_text(&counters, "java.rt.vmArgs"), "/%p." JVM_ACCOUNT_NAME);
    perfdata_release(&counters);
    free(log);
    return has;
}

/* 0 if there is none. */
static pid_t find_running_jvm(const struct launch *launch)
{
    pid_t root = launch->jvm.process.root, *pids, found = 0;
    for (size_t i = os_descendants(root, &pids); !found && i-- > 0;)
        found = has_flags(launch, pids[i]) ? pids[i] : 0;
    free(pids);
    return found ? found : has_flags(launch, root) ? root : 0;
}

bool wrapper_follow(struct launch *launch, struct error *err)
{
    struct os_process *process = &launch->jvm.process;
    if (!wrapper_is_used(launch) || launch->order.task != TASK_STEADY || !process->started_ns ||
        process->exited_ns)
        return true;
    if (!launch->jvm_seen_ns) {
        pid_t found = find_running_jvm(launch);
        process->pid = found ? found : process->root;
        launch->jvm_seen_ns = found ? launch->ready_ns : 0;
        return found || !launch->ready_ns || error_set(err, NOT_REACHED);
    }
    /* A script may go on without its JVM, to follow a log or to start another. */
    if (kill(process->pid, 0) == 0)
        launch->jvm_seen_ns = os_monotonic_ns();
    else if (os_monotonic_ns() > launch->jvm_seen_ns + SCRIPT_GRACE_NS)
        kill(process->root, SIGTERM);
    return true;
}

static void add_program(struct words *programs, const char *program)
{
    program = *program ? program : "java";
    if (!words_contain(programs, program))
        words_add(programs, program);
}

/* Gives the id of the measured JVM, or 0 if it left no account. */
static pid_t take_accounts(const struct launch *launch, struct jvm_account *measured,
                           struct words *others)
{
    pid_t wanted = launch->jvm_seen_ns ? launch->jvm.process.pid : 0, chosen = 0;
    DIR *folder = opendir(launch->jvm.folder);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        char *rest;
        pid_t pid = (pid_t)strtol(entry->d_name, &rest, 10);
        if (!pid || strcmp(rest, "." JVM_ACCOUNT_NAME) != 0)
            continue;
        char *path = text_format("%s/%s", launch->jvm.folder, entry->d_name);
        struct jvm_account other = jvm_account_take(path);
        free(path);
        if (wanted ? pid == wanted : !chosen || other.life_seconds > measured->life_seconds) {
            struct jvm_account earlier = *measured;
            *measured = other;
            other = earlier;
            chosen = pid;
        }
        if (other.is_given)
            add_program(others, other.program);
        jvm_account_release(&other);
    }
    if (folder)
        closedir(folder);
    return chosen;
}

static struct words split_at_spaces(char *text)
{
    struct words words = {0};
    for (char *rest, *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words_add(&words, word);
    free(text);
    return words;
}

/* The account lists the flags with nothing but spaces between them. */
static bool check_flags_held(const struct launch *launch, const struct jvm_account *account,
                             struct error *err)
{
    const struct arm *arm = launch->order.arm;
    struct words asked = {0}, comparable = {0}, actual = split_at_spaces(text_copy(account->flags));
    options_expand(&arm->flags, &asked);
    options_expand(&arm->profiler.flags, &asked);
    for (size_t i = 0; i < asked.count; i++)
        if (!strpbrk(asked.items[i], " {"))
            words_add(&comparable, asked.items[i]);
    bool ok = options_check_kept(&comparable, &actual, "the command", err);
    words_release(&asked);
    words_release(&comparable);
    words_release(&actual);
    return ok;
}

bool wrapper_take_account(const struct launch *launch, struct launch_record *record,
                          struct jvm_account *account, struct error *err)
{
    int jdk_major = launch->order.arm->jdk->major;
    *account = (struct jvm_account){0};
    pid_t pid = take_accounts(launch, account, &record->other_programs);
    if (!pid)
        return error_set(err, "%s",
                         launch->jvm_seen_ns
                             ? "it left no account of its flags; it was killed, or the command "
                               "gives it -XX:-UsePerfData, which must go"
                             : NOT_REACHED);
    char *log = find_gc_log(launch, pid);
    if (log)
        rename(log, launch->gc_log);
    free(log);
    record->program = text_copy(*account->program ? account->program : "java");
    if (account->jdk_major && account->jdk_major != jdk_major)
        return error_set(err, "the command ran JDK %d, and not %d; pass --jdk %d",
                         account->jdk_major, jdk_major, account->jdk_major);
    return check_flags_held(launch, account, err);
}
