#include "os/resident.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGE_IS_PRESENT (1ULL << 63)

static FILE *open_of(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return fopen(path, "re");
}

double os_resident_bytes(pid_t pid)
{
    FILE *file = open_of(pid, "statm");
    double pages = NAN;
    if (!file)
        return NAN;
    bool is_read = fscanf(file, "%*f %lf", &pages) == 1;
    fclose(file);
    return is_read ? pages * (double)sysconf(_SC_PAGESIZE) : NAN;
}

static double present_bytes(pid_t pid, uint64_t from, uint64_t to)
{
    if (from >= to)
        return 0;
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE), entry;
    FILE *map = open_of(pid, "pagemap");
    if (!map)
        return NAN;
    double bytes = fseeko(map, (off_t)(from / page * sizeof entry), SEEK_SET) == 0 ? 0 : NAN;
    for (uint64_t at = from; at < to && fread(&entry, sizeof entry, 1, map) == 1; at += page)
        bytes += entry & PAGE_IS_PRESENT ? (double)page : 0;
    fclose(map);
    return bytes;
}

double os_resident_bytes_outside(pid_t pid, uint64_t heap_from, uint64_t heap_to)
{
    FILE *file = open_of(pid, "smaps");
    if (!file)
        return NAN;
    double bytes = 0, kilobytes;
    bool counts = false;
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, file) > 0;) {
        uint64_t from, to;
        if (sscanf(line, "%" SCNx64 "-%" SCNx64, &from, &to) == 2) {
            bool holds_heap = from < heap_to && to > heap_from;
            counts = !holds_heap && !strstr(line, "java_heap");
            /* The kernel joins the heap's mapping with any neighbour that is like it. */
            if (holds_heap)
                bytes += present_bytes(pid, from, heap_from) + present_bytes(pid, heap_to, to);
        } else if (counts && sscanf(line, "Rss: %lf", &kilobytes) == 1) {
            bytes += 1024 * kilobytes;
        }
    }
    free(line);
    fclose(file);
    return bytes > 0 ? bytes : NAN;
}
