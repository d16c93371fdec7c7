/* For macOS and the BSDs. POSIX has no way to see or pin another process's threads. */
#include "os/os.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "base/files.h"
#include "base/memory.h"

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>
#endif

const bool os_sees_threads = false;
const char *const os_shared_file_path = "/dev/fd/3";

bool os_times_threads(void)
{
    return false;
}

void os_prefer_prompt_wakeups(void)
{
}

void os_return_free_memory(void)
{
}

struct os_usage os_own_usage(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (struct os_usage){.cpu_ns = os_clock_ns(CLOCK_PROCESS_CPUTIME_ID),
                             .peak_rss_bytes = usage.ru_maxrss * TARE_MAXRSS_BYTES};
}

int os_memory_file(struct error *err)
{
    return files_create_unnamed(files_temporary_folder(), err);
}

char *os_plain_path(int fd, const char *path)
{
    return text_copy(path);
}

bool os_cpu_times(unsigned cpu, int64_t *idle_ns, int64_t *stolen_ns)
{
    return false;
}

int64_t os_thread_sleeps(pid_t pid, pid_t thread)
{
    return -1;
}

bool os_thread_times(pid_t pid, pid_t thread, int64_t *run_ns, int64_t *wait_ns)
{
    return false;
}

char *os_process_writes_elsewhere(pid_t pid, const struct words *own)
{
    return NULL;
}

int64_t os_process_peak_rss_bytes(pid_t pid)
{
    return -1;
}

int64_t os_process_children_cpu_ns(pid_t pid)
{
    return 0;
}

int64_t os_process_cpu_ns(pid_t pid)
{
#ifdef __APPLE__ /* it has no clock for another process, and counts in ticks of its own */
    struct rusage_info_v0 usage;
    mach_timebase_info_data_t tick;
    if (proc_pid_rusage(pid, RUSAGE_INFO_V0, (rusage_info_t *)&usage) != 0 ||
        mach_timebase_info(&tick) != KERN_SUCCESS)
        return -1;
    return (int64_t)((usage.ri_user_time + usage.ri_system_time) * tick.numer / tick.denom);
#else
    clockid_t clock;
    return clock_getcpuclockid(pid, &clock) == 0 ? os_clock_ns(clock) : -1;
#endif
}

size_t os_list_threads(pid_t pid, pid_t **threads)
{
    *threads = NULL;
    return 0;
}

size_t os_thread_count(pid_t pid)
{
    return 0;
}

bool os_thread_name(pid_t pid, pid_t thread, char name[OS_THREAD_NAME_SIZE])
{
    return false;
}

int64_t os_thread_cpu_ns(pid_t pid, pid_t thread)
{
    return -1;
}

int64_t os_thread_context_switches(pid_t pid, pid_t thread)
{
    return -1;
}
