#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "base/units.h"
#include "collectors/readers/diagnosis/diagnosis.h"

const char *const gc_kind_names[] = {
    [GC_YOUNG] = "young",
    [GC_MIXED] = "mixed",
    [GC_FULL] = "full",
    [GC_DEGENERATED] = "degenerated",
    [GC_CONCURRENT] = "concurrent",
    [GC_MINOR] = "minor",
    [GC_MAJOR] = "major",
};

json_t *gc_text_json(const char *text)
{
    if (!text || !*text)
        return json_null();
    char *printable = text_copy(text);
    for (char *at = printable; *at; at++) {
        if (*at < ' ' || *at > '~')
            *at = '?';
    }
    json_t *value = json_string_nocheck(printable);
    free(printable);
    return value;
}

json_t *gc_number_json(int64_t number)
{
    return number == GC_UNKNOWN ? json_null() : json_integer(number);
}

json_t *gc_seconds_json(int64_t ns)
{
    return ns == GC_UNKNOWN ? json_null() : json_real((double)ns / NS_PER_SECOND);
}

json_t *gc_date_json(int64_t epoch_ns)
{
    time_t seconds = epoch_ns / NS_PER_SECOND;
    struct tm date;
    char text[32];
    if (epoch_ns == GC_UNKNOWN || !gmtime_r(&seconds, &date) ||
        !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &date))
        return json_null();
    return json_sprintf("%s.%03dZ", text, (int)(epoch_ns % NS_PER_SECOND / NS_PER_MS));
}
