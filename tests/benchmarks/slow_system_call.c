/* Preloaded, it makes every TARE_EXTRA_EVERY-th getppid twice: a kernel that is really slower. With
 * 0 it adds only its own call, which both of two runs then pay. */
#include <dlfcn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MOST_ARGUMENTS 6

long syscall(long number, ...) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    static long (*real)(long, ...);
    static long every, calls;
    if (!real) {
        const char *text = getenv("TARE_EXTRA_EVERY");
        every = text ? atol(text) : 0;
        real = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    }
    if (number == SYS_getppid && ++calls == every) {
        calls = 0;
        real(number);
    }
    long given[MOST_ARGUMENTS];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        given[i] = va_arg(list, long);
    va_end(list);
    return real(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}
