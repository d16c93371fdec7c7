#include "os/resident.h"

#include <math.h>

double os_resident_bytes(pid_t pid)
{
    return NAN;
}

double os_resident_bytes_outside(pid_t pid, uint64_t heap_from, uint64_t heap_to)
{
    return NAN;
}
