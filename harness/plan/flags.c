#include "plan/flags.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "plan/options.h"

#define FIRST_UNIFIED_LOGGING_JDK 9
/* On one CPU, a JVM sizes its pools and compiles its loops unlike any server. */
#define FEWEST_ACTIVE_PROCESSORS 2

static const struct gc {
    const char *name, *flag;
    int first_jdk, last_jdk, last_experimental_jdk;
} gcs[] = {
    {"serial", "-XX:+UseSerialGC", OLDEST_JDK, INT_MAX, 0},
    {"parallel", "-XX:+UseParallelGC", OLDEST_JDK, INT_MAX, 0},
    /* JDK 14 only warns that it ignores the flag, so asking it would not tell. */
    {"cms", "-XX:+UseConcMarkSweepGC", OLDEST_JDK, 13, 0},
    {"g1", "-XX:+UseG1GC", OLDEST_JDK, INT_MAX, 0},
    {"z", "-XX:+UseZGC", 11, INT_MAX, 14},
    {"shenandoah", "-XX:+UseShenandoahGC", OLDEST_JDK, INT_MAX, 14},
    {"epsilon", "-XX:+UseEpsilonGC", 11, INT_MAX, INT_MAX},
};

void flags_list_gcs(struct words *names)
{
    for (size_t i = 0; i < COUNT_OF(gcs); i++)
        words_add(names, gcs[i].name);
}

const char *flags_default_gc(const struct jdk *jdk)
{
    return jdk->major == OLDEST_JDK ? "parallel" : "g1";
}

static bool is_left_on(const struct words *flags, const char *on)
{
    size_t sign_at = strlen("-XX:");
    for (size_t i = flags->count; i-- > 0;) {
        const char *flag = flags->items[i];
        if (!strncmp(flag, on, sign_at) && flag[sign_at] &&
            !strcmp(flag + sign_at + 1, on + sign_at + 1))
            return flag[sign_at] == '+';
    }
    return false;
}

static const struct gc *selected_gc(const struct words *flags)
{
    for (size_t i = 0; i < COUNT_OF(gcs); i++)
        if (is_left_on(flags, gcs[i].flag))
            return &gcs[i];
    return NULL;
}

const char *flags_selected_gc(const struct words *flags)
{
    const struct gc *gc = selected_gc(flags);
    return gc ? gc->name : NULL;
}

bool flags_add_gc(const struct jdk *jdk, const char *name, struct words *out)
{
    for (size_t i = 0; i < COUNT_OF(gcs); i++) {
        const struct gc *gc = &gcs[i];
        if (strcmp(gc->name, name) != 0 || jdk->major < gc->first_jdk || jdk->major > gc->last_jdk)
            continue;
        if (jdk->major <= gc->last_experimental_jdk)
            words_add(out, "-XX:+UnlockExperimentalVMOptions");
        words_add(out, gc->flag);
        return true;
    }
    return false;
}

enum jdk_answer flags_try_gc(struct jdk *jdk, const char *gc)
{
    /* Vendors leave some GCs out of their builds. */
    struct words flags = {0};
    enum jdk_answer answer = flags_add_gc(jdk, gc, &flags) ? jdk_try(jdk, &flags) : JDK_REFUSES;
    words_release(&flags);
    return answer;
}

bool flags_gc_exists(struct jdk *jdk, const char *gc)
{
    return flags_try_gc(jdk, gc) != JDK_REFUSES;
}

/* What follows the prefix in the last flag that has it, which is the one that counts. */
static const char *value_of(const struct words *flags, const char *prefix)
{
    for (size_t i = flags->count; i-- > 0;)
        if (strncmp(flags->items[i], prefix, strlen(prefix)) == 0)
            return flags->items[i] + strlen(prefix);
    return NULL;
}

static char *size_flag(const char *name, double bytes)
{
    double kilobytes = floor(bytes / 1024);
    return fmod(kilobytes, 1024) ? text_format("%s%.0fk", name, kilobytes)
                                 : text_format("%s%.0fm", name, kilobytes / 1024);
}

/* A heap that is fixed and touched does not grow, or fault pages in, during the window. */
void flags_add_heap(const struct jvm_settings *settings, const struct words *users,
                    struct words *out)
{
    static const char *const other_sizings[] = {"-Xms",       "-XX:MaxHeapSize=", "-XX:InitialHeap",
                                                "-XX:MaxRAM", "-XX:InitialRAM",   "-XX:MinRAM"};
    double initial_bytes = settings->initial_heap_bytes;
    if (!(settings->heap_bytes > 0))
        return;
    for (size_t i = 0; i < COUNT_OF(other_sizings); i++) {
        if (!value_of(users, other_sizings[i]))
            continue;
        if (settings->heap_is_given)
            words_take(out, size_flag("-Xmx", settings->heap_bytes));
        return;
    }
    const char *users_maximum = value_of(users, "-Xmx");
    if (users_maximum) {
        words_take(out, text_format("-Xms%s", users_maximum));
    } else {
        words_take(out, size_flag("-Xms", initial_bytes ? initial_bytes : settings->heap_bytes));
        words_take(out, size_flag("-Xmx", settings->heap_bytes));
    }
    if (!settings->is_untimed)
        words_add(out, "-XX:+AlwaysPreTouch");
}

double flags_touched_bytes(const struct words *flags)
{
    const char *size = value_of(flags, "-Xms");
    size = size ? size : value_of(flags, "-XX:InitialHeapSize=");
    double bytes;
    return size && is_left_on(flags, "-XX:+AlwaysPreTouch") &&
                   units_parse(UNIT_BYTES, size, &bytes, &(struct error){0})
               ? bytes
               : 0;
}

static void add_gc_log(const struct jdk *jdk, struct words *out)
{
    if (jdk->major >= FIRST_UNIFIED_LOGGING_JDK) {
        words_add(out, "-Xlog:gc*:file=\"" FOLDER_PLACEHOLDER "/" GC_LOG_NAME
                       "\":time,uptime,level,tags:filecount=0");
        return;
    }
    words_add(out, "-Xloggc:" FOLDER_PLACEHOLDER "/" GC_LOG_NAME);
    words_add(out, "-XX:+PrintGCDetails");
    words_add(out, "-XX:+PrintGCDateStamps");
}

void flags_add(const struct jvm_settings *settings, const struct words *users, struct words *out)
{
    if (settings->gc && !selected_gc(users))
        flags_add_gc(settings->jdk, settings->gc, out);
    if (!settings->is_untimed)
        words_take(out, text_format("-XX:ActiveProcessorCount=%d",
                                    settings->cores > FEWEST_ACTIVE_PROCESSORS
                                        ? settings->cores
                                        : FEWEST_ACTIVE_PROCESSORS));
    flags_add_heap(settings, users, out);
    add_gc_log(settings->jdk, out);
    words_add(out, "-XX:ErrorFile=" FOLDER_PLACEHOLDER "/crash.log");
    if (!settings->is_untimed)
        words_add(out, "-XX:PerfDataSaveFile=" FOLDER_PLACEHOLDER "/" JVM_ACCOUNT_NAME);
}

struct words flags_before(const struct jdk *jdk, const struct words *flags,
                          const struct words *command)
{
    struct words out = {0};
    size_t options = flags->count + options_count_in(command);
    for (size_t i = 0; i + 1 < flags->count + command->count; i++) {
        const char *word =
            i < flags->count ? flags->items[i] : command->items[i - flags->count + 1];
        words_add(&out, word);
        /* That also ends tare's GC log. */
        if (i < options && strcmp(word, "-Xlog:disable") == 0)
            add_gc_log(jdk, &out);
    }
    return out;
}
