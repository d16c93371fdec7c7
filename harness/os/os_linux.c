/* What procfs says of threads, and the calls that only Linux has. */
#include "os/os.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/sched.h>
#include <linux/sched/types.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"

/* Shorter than the default slice, and long enough for a whole swap. */
#define PROMPT_SLICE_NS 600000

const bool os_sees_threads = true;
const char *const os_shared_file_path = "/proc/self/fd/3";

int64_t os_process_cpu_ns(pid_t pid)
{
    clockid_t clock;
    return clock_getcpuclockid(pid, &clock) == 0 ? os_clock_ns(clock) : -1;
}

void os_return_free_memory(void)
{
#ifdef __GLIBC__ /* musl's malloc gives it back by itself */
    malloc_trim(0);
#endif
}

void os_prefer_prompt_wakeups(void)
{
    /* From Linux 6.12, the task with the shorter slice pre-empts on waking. Older kernels ignore
     * the slice and favour a sleeper anyway, so a refusal is no error. */
    struct sched_attr attributes = {
        .size = SCHED_ATTR_SIZE_VER0,
        .sched_flags = SCHED_FLAG_RESET_ON_FORK,
        .sched_nice = getpriority(PRIO_PROCESS, 0),
        .sched_runtime = PROMPT_SLICE_NS,
    };
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

char *os_plain_path(int fd, const char *path)
{
    return text_format("/proc/%d/fd/%d", getpid(), fd);
}

int os_memory_file(struct error *err)
{
    int fd = memfd_create("tare", MFD_CLOEXEC);
    if (fd < 0)
        error_set(err, "cannot create a file in memory: %m");
    return fd;
}

static bool read_thread_file(pid_t pid, pid_t thread, const char *name, char *text, size_t size)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, size - 1);
    close(fd);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* -1 if there is none. */
static int64_t status_field(const char *status, const char *label, int64_t unit)
{
    const char *at = strstr(status, label);
    return at ? strtoll(at + strlen(label), NULL, 10) * unit : -1;
}

int64_t os_process_peak_rss_bytes(pid_t pid)
{
    char status[8192];
    return read_thread_file(pid, pid, "status", status, sizeof status)
               ? status_field(status, "\nVmHWM:", 1024)
               : -1;
}

struct os_usage os_own_usage(void)
{
    /* getrusage's peak includes whatever forked this process, but gVisor has no other. */
    struct rusage usage = {0};
    int64_t peak_bytes = os_process_peak_rss_bytes(getpid());
    if (peak_bytes < 0 && getrusage(RUSAGE_SELF, &usage) == 0)
        peak_bytes = usage.ru_maxrss * TARE_MAXRSS_BYTES;
    return (struct os_usage){os_clock_ns(CLOCK_PROCESS_CPUTIME_ID), peak_bytes};
}

int64_t os_process_children_cpu_ns(pid_t pid)
{
    char stat[1024];
    long long user, system;
    const char *fields =
        read_thread_file(pid, pid, "stat", stat, sizeof stat) ? strrchr(stat, ')') : NULL;
    return fields &&
                   sscanf(fields, ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld",
                          &user, &system) == 2
               ? (user + system) * (NS_PER_SECOND / sysconf(_SC_CLK_TCK))
               : 0;
}

bool os_cpu_times(unsigned cpu, int64_t *idle_ns, int64_t *stolen_ns)
{
    FILE *stat = fopen("/proc/stat", "re");
    if (!stat)
        return false;
    bool found = false;
    long long user = 0, idle = 0, io_wait = 0, stolen = 0,
              tick_ns = NS_PER_SECOND / sysconf(_SC_CLK_TCK);
    char line[256], label[24];
    int label_length = snprintf(label, sizeof label, "cpu%u ", cpu);
    while (!found && fgets(line, sizeof line, stat))
        found = strncmp(line, label, (size_t)label_length) == 0 &&
                sscanf(line + label_length, "%lld %*d %*d %lld %lld %*d %*d %lld", &user, &idle,
                       &io_wait, &stolen) == 4;
    fclose(stat);
    *idle_ns = (idle + io_wait) * tick_ns;
    *stolen_ns = stolen * tick_ns;
    /* gVisor counts nothing. */
    return found && user + idle > 0;
}

size_t os_list_threads(pid_t pid, pid_t **threads)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    *threads = NULL;
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    size_t count = 0;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        *threads = memory_grow(*threads, count, sizeof **threads);
        (*threads)[count++] = atoi(entry->d_name);
    }
    closedir(folder);
    return count;
}

size_t os_thread_count(pid_t pid)
{
    char path[32];
    struct stat folder;
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    /* A folder has two links, and one more for each folder in it. */
    return stat(path, &folder) == 0 && folder.st_nlink > 2 ? folder.st_nlink - 2 : 0;
}

bool os_thread_name(pid_t pid, pid_t thread, char name[OS_THREAD_NAME_SIZE])
{
    if (!read_thread_file(pid, thread, "comm", name, OS_THREAD_NAME_SIZE))
        return false;
    name[strcspn(name, "\n")] = '\0';
    return true;
}

int64_t os_thread_cpu_ns(pid_t pid, pid_t thread)
{
    int64_t run_ns, wait_ns;
    return os_thread_times(pid, thread, &run_ns, &wait_ns) ? run_ns : -1;
}

int64_t os_thread_context_switches(pid_t pid, pid_t thread)
{
    char status[8192];
    if (!read_thread_file(pid, thread, "status", status, sizeof status))
        return -1;
    int64_t voluntary = status_field(status, "\nvoluntary_ctxt_switches:", 1);
    return voluntary < 0 ? -1
                         : voluntary + status_field(status, "\nnonvoluntary_ctxt_switches:", 1);
}

int64_t os_thread_sleeps(pid_t pid, pid_t thread)
{
    char status[8192];
    if (!read_thread_file(pid, thread, "status", status, sizeof status))
        return -1;
    return strstr(status, "\nState:\tR") ? status_field(status, "\nvoluntary_ctxt_switches:", 1)
                                         : -1;
}

bool os_thread_times(pid_t pid, pid_t thread, int64_t *run_ns, int64_t *wait_ns)
{
    char text[80], *rest;
    if (!read_thread_file(pid, thread, "schedstat", text, sizeof text))
        return false;
    *run_ns = strtoll(text, &rest, 10);
    *wait_ns = strtoll(rest, &rest, 10);
    long long times_on_a_cpu = strtoll(rest, NULL, 10);
    return times_on_a_cpu > 0;
}

bool os_times_threads(void)
{
    return os_thread_cpu_ns(getpid(), getpid()) >= 0;
}

static bool starts_with_any(const char *path, const struct words *starts)
{
    for (size_t i = 0; i < starts->count; i++)
        if (strncmp(path, starts->items[i], strlen(starts->items[i])) == 0)
            return true;
    return false;
}

char *os_process_writes_elsewhere(pid_t pid, const struct words *own)
{
    char path[PATH_MAX], *found = NULL;
    snprintf(path, sizeof path, "/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && !found && (entry = readdir(folder));) {
        /* The link has the permissions with which the file was opened. */
        struct stat link, file;
        ssize_t length = readlinkat(dirfd(folder), entry->d_name, path, sizeof path - 1);
        path[length > 0 ? length : 0] = '\0';
        if (*path == '/' && !starts_with_any(path, own) &&
            fstatat(dirfd(folder), entry->d_name, &link, AT_SYMLINK_NOFOLLOW) == 0 &&
            (link.st_mode & S_IWUSR) && fstatat(dirfd(folder), entry->d_name, &file, 0) == 0 &&
            S_ISREG(file.st_mode) && file.st_nlink)
            found = text_copy(path);
    }
    if (folder)
        closedir(folder);
    return found;
}
