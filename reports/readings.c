#include "reports/readings.h"

#include <string.h>

#include "base/document.h"
#include "base/memory.h"
#include "reports/wording.h"

#define WIDEST_RATIO 1000

reading_formatter *reading_format(enum reading_unit unit)
{
    static reading_formatter *const formats[] = {[IN_SECONDS] = units_seconds,
                                                 [IN_BYTES] = units_bytes,
                                                 [IN_COUNT] = units_count,
                                                 [IN_SHARE] = wording_share};
    return formats[unit];
}

static struct short_text as_nanoseconds(double count)
{
    return units_seconds(count / 1e9);
}

reading_formatter *reading_counter_format(const char *name)
{
    return strstr(name, "-clock_") ? as_nanoseconds : units_count;
}

char *reading_figure(const json_t *interval, reading_formatter *format)
{
    struct interval ends = interval_from_json(interval);
    return ends.low > 0 && ends.high > WIDEST_RATIO * ends.low
               ? text_copy(WORDING_TOO_FEW "; raise --pairs")
               : wording_interval(interval, format);
}

char *reading_difference(const json_t *interval, reading_formatter *format)
{
    if (!wording_has_interval(interval))
        return text_copy("unavailable");
    struct interval by = interval_from_json(interval);
    return text_format("%s%s [%s%s, %s%s]", by.estimate > 0 ? "+" : "", format(by.estimate).text,
                       by.low > 0 ? "+" : "", format(by.low).text, by.high > 0 ? "+" : "",
                       format(by.high).text);
}

const char *const reading_bill[] = {"cpu_seconds_per_operation",
                                    "latency_p50_seconds",
                                    "latency_p99_seconds",
                                    "latency_p999_seconds",
                                    "error_share",
                                    "startup_seconds",
                                    "warm_seconds",
                                    "live_rss_bytes",
                                    "peak_rss_bytes",
                                    "requests_per_second",
                                    NULL};

const char *reading_bill_label(const char *name)
{
    return strcmp(name, reading_bill[0]) == 0 ? "CPU per request" : reading_kind_named(name)->label;
}

bool reading_has_bill(const json_t *comparison)
{
    return json_object_get(json_object_get(comparison, "readings"), "requests_per_second") &&
           wording_has_interval(json_object_get(comparison, "overhead"));
}
