/* Preloaded, this shows tare another system. What tare starts sees the real one.
 *
 * A file below SANDBOX_ROOT takes the place of the one at that path, and a dangling link there
 * hides it. One in SANDBOX_ROOT/thread does so for every thread in /proc. With SANDBOX_OLD_KERNEL,
 * the system calls that came after Linux 5.0 are missing. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIRST_CALL_AFTER_LINUX_5_0 424

__attribute__((constructor)) static void spare_children(void)
{
    unsetenv("LD_PRELOAD");
}

static const char *replace(const char *path, char other[PATH_MAX])
{
    const char *root = getenv("SANDBOX_ROOT");
    char name[32];
    struct stat link;
    if (!root || *path != '/')
        return path;
    if (sscanf(path, "/proc/%*d/task/%*d/%31s", name) == 1)
        snprintf(other, PATH_MAX, "%s/thread/%s", root, name);
    else
        snprintf(other, PATH_MAX, "%s%s", root, path);
    return lstat(other, &link) == 0 && !S_ISDIR(link.st_mode) ? other : path;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int open(const char *path, int flags, ...)
{
    char other[PATH_MAX];
    va_list list;
    va_start(list, flags);
    int mode = va_arg(list, int);
    va_end(list);
    return openat(AT_FDCWD, replace(path, other), flags, mode);
}

FILE *fopen(const char *path, const char *mode)
{
    FILE *(*real)(const char *, const char *) =
        (FILE * (*)(const char *, const char *)) dlsym(RTLD_NEXT, "fopen");
    char other[PATH_MAX];
    return real(replace(path, other), mode);
}

long syscall(long number, ...)
{
    long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    va_list list;
    va_start(list, number);
    long words[6];
    for (int i = 0; i < 6; i++)
        words[i] = va_arg(list, long);
    va_end(list);
    if (number < FIRST_CALL_AFTER_LINUX_5_0 || !getenv("SANDBOX_OLD_KERNEL"))
        return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    errno = ENOSYS;
    return -1;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
