#include <limits.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"

char *files_own_program(void)
{
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    return text_format("%.*s", length > 0 ? (int)length : 0, path);
}
