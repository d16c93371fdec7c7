#include "collectors/live/jcmd_answers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool jcmd_heap_range(const char *answer, uint64_t *from, uint64_t *to)
{
    *from = *to = 0;
    if (strstr(answer, "ZHeap"))
        return true;
    /* Shenandoah also lists the addresses of its tables. */
    const char *start = strstr(answer, "Reserved region:");
    const char *end = start ? strchr(start, ')') : strstr(answer, "Metaspace");
    for (const char *at = start ? start : answer; (at = strstr(at, "0x")) && (!end || at < end);
         at++) {
        uint64_t address = strtoull(at, NULL, 16);
        *from = *from && *from < address ? *from : address;
        *to = *to > address ? *to : address;
    }
    return *to > *from;
}

double jcmd_histogram_bytes(const char *answer)
{
    const char *total = strstr(answer, "\nTotal ");
    double bytes;
    return total && sscanf(total, " Total %*f %lf", &bytes) == 1 ? bytes : NAN;
}

static double kilobytes_after(const char *text, const char *label)
{
    const char *at = text ? strstr(text, label) : NULL;
    return at ? 1024 * strtod(at + strlen(label), NULL) : NAN;
}

double jcmd_code_cache_bytes(const char *answer)
{
    if (!strstr(answer, "CodeHeap '"))
        return kilobytes_after(strstr(answer, "CodeCache:"), " used=");
    double bytes = 0;
    for (const char *heap = answer; (heap = strstr(heap, "CodeHeap '")); heap++)
        bytes += kilobytes_after(heap, " used=");
    return bytes;
}

double jcmd_committed_bytes(const char *answer, const char *category)
{
    double all = kilobytes_after(strstr(answer, "Total: reserved="), "committed=");
    if (!category || isnan(all))
        return all;
    /* Names are aligned to the right. One that has less than 1 KB is not listed. */
    char *heading = text_format("  %s (reserved=", category);
    const char *line = strstr(answer, heading);
    free(heading);
    return line ? kilobytes_after(line, "committed=") : 0;
}
