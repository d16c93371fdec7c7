/* Measures allocation from the heap's use. A stretch between two observations counts, with its
 * bytes and its time, only if the log accounts for everything that was freed in it. */
#include "collectors/readers/gclog/parser.h"

/* Sizes are rounded down to a megabyte, and G1's to a gigabyte once they pass 10 GB. */
static double rounding_bytes(int64_t used_bytes)
{
    return (double)(used_bytes < 10LL << 30 ? 2 << 20 : 1 << 30);
}

static inline void end_stretch(struct parser *parser, struct gc_time time, bool accounted,
                               double allocated_bytes, int64_t used_bytes)
{
    struct meter *meter = &parser->meter;
    int64_t elapsed_ns;
    if (accounted && meter->chained && gc_time_between(meter->time, time, &elapsed_ns) &&
        elapsed_ns >= 0) {
        parser->facts.allocated_bytes += allocated_bytes;
        parser->facts.allocation_ns += (double)elapsed_ns;
        struct gc_sign sign =
            gc_sign_of(GC_ALLOCATION, time, elapsed_ns, allocated_bytes > 0 ? allocated_bytes : 0);
        parser_tell(parser, &sign);
    }
    *meter = (struct meter){
        .chained = !meter->blind, .blind = meter->blind, .time = time, .used_bytes = used_bytes};
}

void meter_observe(struct parser *parser, struct gc_time time, const struct heap_change *heap)
{
    if (heap->after_bytes == GC_UNKNOWN) {
        parser->meter.chained = false;
        return;
    }
    /* The stretch that a late line falls in was counted without what that line freed. */
    int64_t elapsed_ns;
    if (parser->meter.chained && gc_time_between(parser->meter.time, time, &elapsed_ns) &&
        elapsed_ns < 0 && parser->highest_id != GC_UNKNOWN) {
        parser->facts.allocated_bytes += (double)(heap->before_bytes - heap->after_bytes);
        return;
    }
    double growth = (double)(heap->before_bytes - parser->meter.used_bytes);
    end_stretch(parser, time, growth > -rounding_bytes(heap->before_bytes), growth,
                heap->after_bytes);
}

void meter_add_reclaimed(struct parser *parser, int64_t bytes)
{
    if (bytes == GC_UNKNOWN)
        return;
    parser->meter.reclaimed_bytes += (double)bytes;
    parser->meter.reclaimed_known = true;
}

void meter_observe_cycle(struct parser *parser, struct gc_time time, int64_t used_bytes)
{
    struct meter *meter = &parser->meter;
    end_stretch(parser, time, meter->reclaimed_known && used_bytes != GC_UNKNOWN,
                (double)(used_bytes - meter->used_bytes) + meter->reclaimed_bytes, used_bytes);
    meter->chained &= used_bytes != GC_UNKNOWN;
}

void meter_set_blind(struct parser *parser, bool blind)
{
    parser->meter.blind = blind;
    parser->meter.chained &= !blind;
}
