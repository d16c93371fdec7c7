/* What procfs says of threads, and the calls that only Linux has. */
#include "os/os.h"

#include <dirent.h>
#include <fcntl.h>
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
    malloc_trim(0);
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

static int64_t status_field(const char *status, const char *label)
{
    const char *at = strstr(status, label);
    return at ? strtoll(at + strlen(label), NULL, 10) : 0;
}

struct os_usage os_own_usage(void)
{
    /* getrusage's peak would include whatever forked this process. */
    char status[8192] = "";
    read_thread_file(getpid(), getpid(), "status", status, sizeof status);
    return (struct os_usage){
        .cpu_ns = os_clock_ns(CLOCK_PROCESS_CPUTIME_ID),
        .peak_rss_bytes = status_field(status, "\nVmHWM:") * 1024,
    };
}

int64_t os_cpu_idle_ns(unsigned cpu)
{
    FILE *stat = fopen("/proc/stat", "re");
    if (!stat)
        return -1;
    int64_t idle_ns = -1;
    char line[256], label[24];
    int label_length = snprintf(label, sizeof label, "cpu%u ", cpu);
    while (idle_ns < 0 && fgets(line, sizeof line, stat)) {
        long long idle, io_wait;
        if (strncmp(line, label, (size_t)label_length) == 0 &&
            sscanf(line + label_length, "%*d %*d %*d %lld %lld", &idle, &io_wait) == 2)
            idle_ns = (idle + io_wait) * (NS_PER_SECOND / sysconf(_SC_CLK_TCK));
    }
    fclose(stat);
    return idle_ns;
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
    char text[80];
    return read_thread_file(pid, thread, "schedstat", text, sizeof text) ? atoll(text) : -1;
}

int64_t os_thread_context_switches(pid_t pid, pid_t thread)
{
    char status[8192];
    if (!read_thread_file(pid, thread, "status", status, sizeof status))
        return -1;
    return status_field(status, "\nvoluntary_ctxt_switches:") +
           status_field(status, "\nnonvoluntary_ctxt_switches:");
}
