/* The layout is in HotSpot's perfMemory.hpp, and is in this machine's byte order. */
#include "collectors/live/perfdata.h"

#include <math.h>
#include <pwd.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"

#define MOST_BYTES (2 << 20)
#define FIRST_ENTRY_AT 24
#define NAME_OFFSET_AT 4
#define DATA_OFFSET_AT 16

struct perfdata perfdata_read(const char *path)
{
    size_t size = (size_t)fmin(files_size_bytes(path), MOST_BYTES);
    /* Zeros follow the bytes, so that no text or number runs past their end. */
    struct perfdata counters = {.bytes = memory_new(size + sizeof(int64_t), 1)};
    FILE *file = fopen(path, "re");
    if (file) {
        counters.size = fread(counters.bytes, 1, size, file);
        fclose(file);
    }
    return counters;
}

char *perfdata_path_of(pid_t pid)
{
    const struct passwd *user = getpwuid(geteuid());
    return text_format("%s/hsperfdata_%s/%d",
                       TARE_JVM_HEEDS_TMPDIR ? files_temporary_folder() : "/tmp",
                       user ? user->pw_name : "", pid);
}

struct perfdata perfdata_of(pid_t pid)
{
    char *path = perfdata_path_of(pid);
    struct perfdata counters = perfdata_read(path);
    free(path);
    return counters;
}

void perfdata_release(struct perfdata *counters)
{
    free(counters->bytes);
    *counters = (struct perfdata){0};
}

static size_t offset_at(const struct perfdata *counters, size_t at)
{
    uint32_t offset = 0;
    if (at < counters->size)
        memcpy(&offset, counters->bytes + at, sizeof offset);
    return offset;
}

static const char *value_of(const struct perfdata *counters, const char *name)
{
    for (size_t entry = offset_at(counters, FIRST_ENTRY_AT); entry && offset_at(counters, entry);
         entry += offset_at(counters, entry)) {
        size_t name_at = entry + offset_at(counters, entry + NAME_OFFSET_AT);
        size_t data_at = entry + offset_at(counters, entry + DATA_OFFSET_AT);
        if (name_at < counters->size && data_at < counters->size &&
            strcmp(counters->bytes + name_at, name) == 0)
            return counters->bytes + data_at;
    }
    return NULL;
}

const char *perfdata_text(const struct perfdata *counters, const char *name)
{
    const char *value = value_of(counters, name);
    return value ? value : "";
}

double perfdata_number(const struct perfdata *counters, const char *name)
{
    const char *value = value_of(counters, name);
    int64_t number;
    if (!value)
        return NAN;
    memcpy(&number, value, sizeof number);
    return (double)number;
}

double perfdata_seconds(const struct perfdata *counters, const char *name)
{
    return perfdata_number(counters, name) / perfdata_number(counters, "sun.os.hrt.frequency");
}
