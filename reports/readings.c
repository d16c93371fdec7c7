#include "reports/readings.h"

#include "reports/wording.h"

reading_formatter *reading_format(enum reading_unit unit)
{
    static reading_formatter *const formats[] = {[IN_SECONDS] = units_seconds,
                                                 [IN_BYTES] = units_bytes,
                                                 [IN_COUNT] = units_count,
                                                 [IN_SHARE] = wording_share};
    return formats[unit];
}
