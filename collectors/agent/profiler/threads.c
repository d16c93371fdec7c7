#include "collectors/agent/profiler/threads.h"

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "collectors/agent/profiler/clock.h"
#include "collectors/agent/profiler/journal.h"
#include "collectors/agent/profiler/sampler.h"

#ifndef sigev_notify_thread_id /* as in glibc before 2.41 */
#define sigev_notify_thread_id _sigev_un._tid
#endif

#define TASK_FOLDER "/proc/self/task"

struct thread {
    pid_t id;
    uint32_t name;
    bool has_timer;
    timer_t timer;
    unsigned last_scan;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct thread *threads; /* by rising id, so a new one usually goes last */
static size_t thread_count, thread_capacity;
static unsigned scan_count;
static unsigned short random_state[3];

/* glibc has gettid only from 2.30. */
static pid_t own_id(void)
{
    return (pid_t)syscall(SYS_gettid);
}

static struct timespec as_timespec(int64_t ns)
{
    return (struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
}

static void start_timer(struct thread *thread)
{
    /* Linux's encoding of a thread's scheduler clock, as pthread_getcpuclockid makes it. */
    clockid_t clock = (clockid_t)(~(unsigned)thread->id << 3 | 6);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = CPU_SIGNAL,
                             .sigev_value.sival_int = (int)thread->name};
    event.sigev_notify_thread_id = thread->id;
    thread->has_timer = timer_create(clock, &event, &thread->timer) == 0;
    /* A random start gives a thread that lives for less than an interval its fair chance. */
    int64_t interval = agent_settings.intervals[PROFILE_CPU];
    int64_t first = 1 + (int64_t)(erand48(random_state) * (double)interval);
    if (thread->has_timer)
        timer_settime(thread->timer, 0,
                      &(struct itimerspec){as_timespec(interval), as_timespec(first)}, NULL);
    else
        journal_count_dropped(PROFILE_CPU);
}

/* Where it is, or belongs. */
static size_t place_of(pid_t id)
{
    size_t low = 0, high = thread_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (threads[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct thread *find(pid_t id)
{
    size_t place = place_of(id);
    return place < thread_count && threads[place].id == id ? &threads[place] : NULL;
}

static void forget(struct thread *thread)
{
    if (!thread)
        return;
    if (thread->has_timer)
        timer_delete(thread->timer);
    thread_count--;
    memmove(thread, thread + 1, (size_t)(threads + thread_count - thread) * sizeof *thread);
}

static void add(pid_t id, uint32_t name)
{
    if (thread_count == thread_capacity) {
        size_t capacity = 2 * thread_capacity + 16;
        struct thread *more = realloc(threads, capacity * sizeof *more);
        if (!more)
            return;
        threads = more;
        thread_capacity = capacity;
    }
    size_t place = place_of(id);
    struct thread *thread = &threads[place];
    memmove(thread + 1, thread, (thread_count++ - place) * sizeof *thread);
    *thread = (struct thread){.id = id, .name = name, .last_scan = scan_count};
    if (agent_settings.is_on[PROFILE_CPU])
        start_timer(thread);
}

void threads_add_current(JNIEnv *jni)
{
    uint32_t name = journal_thread(PROFILE_CPU, jni, NULL);
    pthread_mutex_lock(&lock);
    forget(find(own_id()));
    add(own_id(), name);
    pthread_mutex_unlock(&lock);
}

void threads_remove_current(void)
{
    pthread_mutex_lock(&lock);
    forget(find(own_id()));
    pthread_mutex_unlock(&lock);
}

static uint32_t kernel_name_of(pid_t id)
{
    char path[64], name[32] = "";
    snprintf(path, sizeof path, TASK_FOLDER "/%d/comm", id);
    FILE *file = agent_rule(PROFILE_CPU)->by_thread ? fopen(path, "re") : NULL;
    if (!file)
        return 0;
    if (fgets(name, sizeof name, file))
        name[strcspn(name, "\n")] = '\0';
    fclose(file);
    return journal_name(name);
}

static void compare_with_kernel(DIR *folder)
{
    scan_count++;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        pid_t id = atoi(entry->d_name);
        struct thread *thread = find(id);
        if (thread)
            thread->last_scan = scan_count;
        else if (id)
            add(id, kernel_name_of(id));
    }
    for (size_t i = thread_count; i-- > 0;) {
        struct thread *thread = &threads[i];
        /* A listing can pass over a live thread while others end. */
        if (thread->last_scan != scan_count && syscall(SYS_tgkill, getpid(), thread->id, 0) != 0)
            forget(thread);
    }
}

void threads_scan(void)
{
    struct stat status;
    pthread_mutex_lock(&lock);
    bool has_changed = stat(TASK_FOLDER, &status) || status.st_nlink != thread_count + 2;
    DIR *folder = has_changed ? opendir(TASK_FOLDER) : NULL;
    if (folder) {
        compare_with_kernel(folder);
        closedir(folder);
    }
    pthread_mutex_unlock(&lock);
}

void threads_send_wall_signal(void)
{
    pid_t process = getpid(), self = own_id();
    siginfo_t signal = {.si_signo = WALL_SIGNAL, .si_code = SI_QUEUE};
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < thread_count; i++) {
        signal.si_value.sival_int = (int)threads[i].name;
        if (threads[i].id != self)
            syscall(SYS_rt_tgsigqueueinfo, process, threads[i].id, WALL_SIGNAL, &signal);
    }
    pthread_mutex_unlock(&lock);
}
