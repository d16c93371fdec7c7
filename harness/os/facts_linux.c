#include "os/facts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/memory.h"

#define CPU "/sys/devices/system/cpu/"

struct file_text {
    char text[2048]; /* empty if it cannot be read */
};

static struct file_text read_file(const char *folder, const char *name)
{
    struct file_text out = {""};
    char *path = text_format("%s%s", folder, name);
    FILE *file = fopen(path, "re");
    size_t length = file ? fread(out.text, 1, sizeof out.text - 1, file) : 0;
    out.text[length && out.text[length - 1] == '\n' ? length - 1 : length] = '\0';
    if (file)
        fclose(file);
    free(path);
    return out;
}

static double read_number(const char *folder, const char *name)
{
    struct file_text file = read_file(folder, name);
    char *end;
    double number = strtod(file.text, &end);
    return end == file.text ? NAN : number;
}

/* Of a list of choices, the one in brackets. */
static json_t *read_word(const char *root, const char *name)
{
    struct file_text file = read_file(root, name);
    char *word = strchr(file.text, '[') ? strchr(file.text, '[') + 1 : file.text;
    word[strcspn(word, "]")] = '\0';
    return document_text(*word ? word : NULL);
}

static json_t *truth_of(double number)
{
    return isnan(number) ? json_null() : json_boolean(number);
}

/* Version 2 has both numbers in one file, and "max" for none; version 1 has two files, and -1. */
static double quota_in(const char *folder)
{
    double quota, period;
    if (sscanf(read_file(folder, "/cpu.max").text, "%lf %lf", &quota, &period) != 2) {
        quota = read_number(folder, "/cpu.cfs_quota_us");
        period = read_number(folder, "/cpu.cfs_period_us");
    }
    return quota > 0 && period > 0 ? quota / period : INFINITY;
}

static double memory_limit_in(const char *folder)
{
    /* "max" reads as NaN, which fmin passes over. */
    return fmin(INFINITY, fmin(read_number(folder, "/memory.max"),
                               read_number(folder, "/memory.limit_in_bytes")));
}

/* Each cgroup counts only what its own quota did. */
static double throttled_seconds_in(const char *folder)
{
    struct file_text stat = read_file(folder, "/cpu.stat");
    const char *line = strstr(stat.text, "throttled_");
    double amount;
    return line && sscanf(line, "throttled_usec %lf", &amount) == 1   ? amount / 1e6
           : line && sscanf(line, "throttled_time %lf", &amount) == 1 ? amount / 1e9
                                                                      : NAN;
}

static void add_up_from(const char *root, const char *hierarchy, const char *group,
                        struct words *folders)
{
    char *folder =
        text_format("%s/sys/fs/cgroup%s%s", root, hierarchy, strcmp(group, "/") == 0 ? "" : group);
    const char *top = folder + strlen(root) + strlen("/sys/fs/cgroup") + strlen(hierarchy);
    words_add(folders, folder);
    for (char *slash; (slash = strrchr(folder, '/')) >= top;) {
        *slash = '\0';
        words_add(folders, folder);
    }
    free(folder);
}

/* This process's cgroups, and all above them. `hierarchy` is the controller's folder in version 1,
 * with its slash. */
static struct words cgroup_folders(const char *root, const char *hierarchy)
{
    struct words folders = {0};
    char *path = text_format("%s/proc/self/cgroup", root), *line = NULL;
    FILE *groups = fopen(path, "re");
    for (size_t size = 0; groups && getline(&line, &size, groups) > 0;) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (group && !*controllers)
            add_up_from(root, "", group, &folders);
        for (char *controller; group && (controller = strsep(&controllers, ","));)
            if (strcmp(controller, hierarchy + 1) == 0)
                add_up_from(root, hierarchy, group, &folders);
    }
    if (groups)
        fclose(groups);
    free(line);
    free(path);
    return folders;
}

static double tightest_limit(const char *root, const char *hierarchy,
                             double (*limit_in)(const char *folder))
{
    struct words folders = cgroup_folders(root, hierarchy);
    double limit = INFINITY;
    for (size_t i = 0; i < folders.count; i++)
        limit = fmin(limit, limit_in(folders.items[i]));
    words_release(&folders);
    return limit;
}

double facts_quota_cpus(const char *root)
{
    return tightest_limit(root, "/cpu", quota_in);
}

double facts_memory_limit_bytes(const char *root)
{
    return tightest_limit(root, "/memory", memory_limit_in);
}

double facts_throttled_seconds(const char *root)
{
    struct words folders = cgroup_folders(root, "/cpu");
    double total = NAN;
    for (size_t i = 0; i < folders.count; i++) {
        double own = throttled_seconds_in(folders.items[i]);
        total = isnan(own) ? total : fmax(total, 0) + own;
    }
    words_release(&folders);
    return total;
}

struct cpu_ticks facts_cpu_ticks(const char *root)
{
    double ticks[8], all = 0;
    if (sscanf(read_file(root, "/proc/stat").text, "cpu %lf %lf %lf %lf %lf %lf %lf %lf", &ticks[0],
               &ticks[1], &ticks[2], &ticks[3], &ticks[4], &ticks[5], &ticks[6], &ticks[7]) != 8)
        return (struct cpu_ticks){NAN, NAN};
    for (size_t i = 0; i < COUNT_OF(ticks); i++)
        all += ticks[i];
    return (struct cpu_ticks){all, ticks[7]};
}

json_t *facts_steal_share(const char *root, struct cpu_ticks before)
{
    struct cpu_ticks now = facts_cpu_ticks(root);
    return document_number((now.stolen - before.stolen) / (now.all - before.all));
}

/* gVisor counts no tasks, and so no load. */
static double load_average(const char *root)
{
    double load;
    int tasks;
    return sscanf(read_file(root, "/proc/loadavg").text, "%lf %*f %*f %*d/%d", &load, &tasks) ==
                       2 &&
                   tasks > 0
               ? load
               : NAN;
}

json_t *facts_read(const char *root)
{
    double no_turbo = read_number(root, CPU "intel_pstate/no_turbo");
    double quota = facts_quota_cpus(root);
    return json_pack(
        "{so so so so so so so so so}", "perf_event_paranoid",
        document_number(read_number(root, "/proc/sys/kernel/perf_event_paranoid")), "governor",
        read_word(root, CPU "cpu0/cpufreq/scaling_governor"), "turbo",
        truth_of(isnan(no_turbo) ? read_number(root, CPU "cpufreq/boost") : 1 - no_turbo), "smt",
        truth_of(read_number(root, CPU "smt/active")), "huge_pages",
        read_word(root, "/sys/kernel/mm/transparent_hugepage/enabled"), "clock_source",
        read_word(root, "/sys/devices/system/clocksource/clocksource0/current_clocksource"),
        "quota_cpus", document_number(isinf(quota) ? NAN : quota), "steal_share",
        facts_steal_share(root, (struct cpu_ticks){0, 0}), "load_average",
        document_number(load_average(root)));
}
