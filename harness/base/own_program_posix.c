/* POSIX has no call for it. */
#include <limits.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/memory.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined __FreeBSD__
#include <sys/sysctl.h>
#endif

char *files_own_program(void)
{
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#elif defined __FreeBSD__
    sysctl((int[]){CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1}, 4, link, &(size_t){sizeof link},
           NULL, 0);
#endif
    char *path = realpath(link, NULL);
    return path ? path : text_copy("");
}
