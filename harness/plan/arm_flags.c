#include "plan/arm_flags.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "os/os.h"
#include "plan/flags.h"
#include "plan/options.h"

static void add_asked_flags(const struct arm *arm, struct words *out)
{
    words_extend(out, &arm->workload.flags);
    words_extend(out, &arm->flags);
    words_extend(out, &arm->profiler.flags);
}

/* All but tare's own, in the order that the JVM reads them. */
static struct words options_of(const struct arm *arm)
{
    struct words asked = {0}, all = {0};
    add_asked_flags(arm, &asked);
    options_expand(&asked, &all);
    if (!arm->workload.is_wrapped)
        options_of_command(&arm->workload.command, &all);
    words_release(&asked);
    return all;
}

static bool settle_gc(struct arm *arm, const struct words *options, struct error *err)
{
    const char *selected = flags_selected_gc(options);
    if (selected && arm->gc && strcmp(selected, arm->gc) != 0)
        return error_input(err, "the GC is given as %s, but a JVM flag selects %s; keep one",
                           arm->gc, selected);
    arm->gc_is_guessed = arm->workload.is_wrapped && !arm->gc && !selected;
    if (!arm->gc)
        arm->gc = text_copy(selected ? selected : flags_default_gc(arm->jdk));
    return true;
}

/* A profiler's flags may override the shared ones, but nothing may override what was asked for. */
bool arm_settle_flags(struct arm *arm, struct error *err)
{
    const struct workload *workload = &arm->workload;
    struct words asked = {0}, later = {0}, all = options_of(arm);
    options_expand(&arm->flags, &asked);
    options_expand(&arm->profiler.flags, &asked);
    if (!workload->is_wrapped)
        options_of_command(&workload->command, &later);
    if (!workload->command.count)
        words_take(&later, text_format("--class-path=%s", workload->class_path));
    bool ok = settle_gc(arm, &all, err) &&
              options_check_kept(&asked, &later, workload->threads ? "the workload" : "the command",
                                 err) &&
              (!arm->heap_is_given || options_check_heap(arm->heap_bytes, &all, err));
    words_release(&asked);
    words_release(&later);
    words_release(&all);
    return ok;
}

void arm_flags(const struct arm *arm, struct words *added, struct words *asked)
{
    add_asked_flags(arm, asked);
    struct words all = options_of(arm);
    flags_add(&(struct jvm_settings){arm->jdk, arm->gc_is_guessed ? NULL : arm->gc, arm->heap_bytes,
                                     arm->cores, arm->heap_is_given},
              &all, added);
    words_release(&all);
}

double arm_touched_bytes(const struct arm *arm)
{
    struct words flags = {0}, asked = {0}, later = options_of(arm);
    arm_flags(arm, &flags, &asked);
    words_extend(&flags, &later);
    double bytes = flags_touched_bytes(&flags);
    words_release(&flags);
    words_release(&asked);
    words_release(&later);
    return bytes;
}

/* DaCapo empties ./scratch as it starts, which would wreck any other launch that runs there. */
static bool needs_own_scratch(const struct workload *workload)
{
    bool is_dacapo = false;
    for (size_t i = 1; i < workload->command.count; i++) {
        const char *word = workload->command.items[i], *slash = strrchr(word, '/');
        if (strstr(word, "-scratch-dir"))
            return false;
        if (strcmp(workload->command.items[i - 1], "-jar") == 0)
            is_dacapo = strncasecmp(slash ? slash + 1 : word, "dacapo", strlen("dacapo")) == 0 ||
                        (workload->iterations && strstr(workload->iterations, "= DaCapo "));
    }
    return is_dacapo;
}

/* From "java" on. */
static struct words program_of(const struct workload *workload, bool is_empty)
{
    struct words command = {0};
    if (workload->command.count && !is_empty) {
        char *scratch[] = {"--scratch-directory", FOLDER_PLACEHOLDER "/" SCRATCH_NAME};
        words_extend(&command, &workload->command);
        if (needs_own_scratch(workload))
            words_extend(&command, &(struct words){scratch, COUNT_OF(scratch)});
        return command;
    }
    char *start[] = {"java", "-cp", workload->class_path, is_empty ? "tare.Empty" : "tare.Main"};
    words_extend(&command, &(struct words){start, COUNT_OF(start)});
    if (is_empty)
        return command;
    words_add(&command, workload->class_name);
    words_add(&command, os_shared_file_path);
    words_extend(&command, &workload->arguments);
    return command;
}

struct words arm_arguments(const struct arm *arm, bool for_empty_program)
{
    struct words flags = {0}, asked = {0}, program = program_of(&arm->workload, for_empty_program);
    arm_flags(arm, &flags, &asked);
    words_extend(&flags, &asked);
    struct words arguments = flags_before(arm->jdk, &flags, &program);
    words_release(&flags);
    words_release(&asked);
    words_release(&program);
    return arguments;
}
