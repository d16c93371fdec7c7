/* Reads the lines that belong to no collection. Where decorators do not show where the message
 * starts, it may start at any word, so each reader checks enough to turn a program's output away.
 */
#include "base/memory.h"
#include "collectors/readers/gclog/decorators.h"
#include "collectors/readers/gclog/parser.h"

static const struct {
    const char *announced, *flag, *gc;
} gcs[] = {
    {"Serial", "-XX:+UseSerialGC", "serial"},
    {"Parallel", "-XX:+UseParallelGC", "parallel"},
    {"Concurrent Mark Sweep", "-XX:+UseConcMarkSweepGC", "cms"},
    {"G1", "-XX:+UseG1GC", "g1"},
    {"The Z Garbage Collector", "-XX:+UseZGC", "z"},
    {"legacy single-generation mode", "-XX:+UseZGC", "z"},
    {"Shenandoah", "-XX:+UseShenandoahGC", "shenandoah"},
    {"Epsilon", "-XX:+UseEpsilonGC", "epsilon"},
};

/* Under the bare gc tag, and with nothing that the facts need. */
static const char *const known_asides[] = {
    "Failed to allocate",
    "Heuristics ergonomically",
    "Min heap equals",
    "Out Of Memory",
    "Periodic GC",
    "Relocation Stall",
    "Serial collector",
    "Soft Max Heap Size",
    "Uncommitted",
    "Consider ",
    "Concurrent ",
    "Heap: ",
    "Attempt heap",
    "Clearing All",
    "Allocated: ",
    "Cannot finish degen",
    "Capacity: ",
    "Pacer for",
    "GC Overhead Limit",
    "Adaptive CSet",
    "Free: ",
};

static bool at_end(const char *at)
{
    scan_spaces(&at);
    return !*at || strchr("\",;\t", *at);
}

static void tell_at(struct parser *parser, enum gc_sign_kind kind, const char *message)
{
    parser_tell(parser, &(struct gc_sign){kind, decorators_time(parser->line, message)});
}

static bool read_using(struct parser *parser, const char *rest)
{
    for (size_t i = 0; i < COUNT_OF(gcs); i++) {
        const char *at = rest;
        if (scan_text(&at, gcs[i].announced) && at_end(at)) {
            parser_start_jvm(parser);
            tell_at(parser, GC_RUNNING, rest - strlen("Using "));
            parser->facts.jvm.gc = gcs[i].gc;
            parser->facts.format = "unified";
            return true;
        }
    }
    return false;
}

/* "17.0.1+12-39 (release)" */
static bool read_version(struct parser *parser, const char *at)
{
    struct span version = {at, strcspn(at, " ")};
    at += version.length;
    if (!is_digit(version.text[0]) ||
        !(starts_with(at, " (release)") || starts_with(at, " (fastdebug)") ||
          starts_with(at, " (slowdebug)")))
        return false;
    span_copy(version, parser->facts.jvm.jdk, sizeof parser->facts.jvm.jdk);
    return true;
}

/* "… JRE (1.8.0_20-b26), built on …", where a vendor may put its own parentheses first. */
static bool read_legacy_version(struct parser *parser, const char *at)
{
    struct span part, version = {0};
    for (at--; scan_parentheses(&at, &part); scan_spaces(&at))
        version = part;
    if (!version.length || !starts_with(at, ", built on"))
        return false;
    span_copy(version, parser->facts.jvm.jdk, sizeof parser->facts.jvm.jdk);
    parser->facts.format = "legacy";
    return true;
}

static void read_flag(const char *flags, const char *name, int64_t *value)
{
    const char *at = strstr(flags, name);
    if (at && scan_text(&at, name))
        scan_integer(&at, value);
}

static bool read_flags(struct parser *parser, const char *flags)
{
    struct gclog_jvm *jvm = &parser->facts.jvm;
    size_t length = strlen(flags);
    if (length >= sizeof jvm->flags) {
        const char *space = scan_last_of(flags, ' ', sizeof jvm->flags);
        length = space ? (size_t)(space - flags) : 0;
    }
    while (length && flags[length - 1] == ' ')
        length--;
    span_copy((struct span){flags, length}, jvm->flags, sizeof jvm->flags);
    for (size_t i = 0; i < COUNT_OF(gcs); i++) {
        if (strstr(flags, gcs[i].flag))
            jvm->gc = gcs[i].gc;
    }
    read_flag(flags, "-XX:InitialHeapSize=", &jvm->heap_initial_bytes);
    read_flag(flags, "-XX:MaxHeapSize=", &jvm->heap_max_bytes);
    read_flag(flags, "-XX:G1HeapRegionSize=", &jvm->region_bytes);
    read_flag(flags, "-XX:ParallelGCThreads=", &jvm->parallel_workers);
    read_flag(flags, "-XX:ConcGCThreads=", &jvm->concurrent_workers);
    parser->facts.format = "legacy";
    return true;
}

static bool read_initial_heap(struct parser *parser, const char *at)
{
    return scan_size(&at, &parser->facts.jvm.heap_initial_bytes);
}

static bool read_max_heap(struct parser *parser, const char *at)
{
    return scan_size(&at, &parser->facts.jvm.heap_max_bytes);
}

/* "0x00000000f8000000, size: 128 MB, …" is all that JDK 11 says of the largest heap. */
static bool read_heap_address(struct parser *parser, const char *at)
{
    int64_t bytes;
    at += strspn(at, "0123456789abcdefx");
    if (!scan_text(&at, ", size: ") || !scan_decimal(&at, 1 << 20, &bytes) ||
        !starts_with(at, " MB"))
        return false;
    if (parser->facts.jvm.heap_max_bytes == GC_UNKNOWN)
        parser->facts.jvm.heap_max_bytes = bytes;
    return true;
}

static bool read_region_size(struct parser *parser, const char *at)
{
    return scan_size(&at, &parser->facts.jvm.region_bytes);
}

/* "8 total, 2 available" */
static bool read_cpus(struct parser *parser, const char *at)
{
    int64_t total;
    return scan_integer(&at, &total) && scan_text(&at, " total, ") &&
           scan_integer(&at, &parser->facts.jvm.cpus);
}

static bool read_parallel_workers(struct parser *parser, const char *at)
{
    return scan_integer(&at, &parser->facts.jvm.parallel_workers);
}

static bool read_concurrent_workers(struct parser *parser, const char *at)
{
    return scan_integer(&at, &parser->facts.jvm.concurrent_workers);
}

/* "(main) 9.608ms", where the thread's name may hold anything. */
static bool read_stall(struct parser *parser, const char *at)
{
    int64_t duration_ns;
    struct gc_time end = decorators_time(parser->line, at - strlen("Allocation Stall ("));
    at = strrchr(at, ')');
    if (!at || !scan_text(&at, ") ") || !scan_duration(&at, &duration_ns))
        return false;
    parser->facts.stalls++;
    parser_tell(parser, &(struct gc_sign){GC_STALL, end, .duration_ns = duration_ns});
    if (duration_ns > parser->facts.worst_stall_ns)
        parser->facts.worst_stall_ns = duration_ns;
    return true;
}

/* ZGC's "(THREAD)" */
static bool read_exhaustion(struct parser *parser, const char *at)
{
    tell_at(parser, GC_OUT_OF_MEMORY, at - strlen("Out Of Memory ("));
    return true;
}

/* From the program's own output. */
static bool read_error(struct parser *parser, const char *at)
{
    char what[64] = "";
    if (scan_text(&at, ": "))
        span_copy((struct span){at, strcspn(at, "\"\\")}, what, sizeof what);
    else if (!starts_with(at, " thrown from"))
        return false;
    parser_tell(parser, &(struct gc_sign){GC_OUT_OF_MEMORY, parser->now, .name = what});
    return true;
}

static bool read_full_code_cache(struct parser *parser, const char *at)
{
    parser_tell(parser, &(struct gc_sign){GC_CODE_CACHE_FULL, parser->now});
    return true;
}

static bool read_marking_request(struct parser *parser, const char *at)
{
    details_read_humongous(parser, at);
    return true;
}

/* The heap's last figures come as the JVM exits. */
static bool read_heap_at_exit(struct parser *parser, const char *at)
{
    if (*at)
        return false;
    tell_at(parser, GC_RUNNING, at - strlen("Heap"));
    return true;
}

static bool read_pause_without_id(struct parser *parser, const char *at)
{
    if (!starts_with(at, "Young (") && !starts_with(at, "Full ("))
        return false;
    parser_not_understood(parser, WHY_UNKNOWN_FORM);
    return true;
}

/* Gives Shenandoah's next collection the cause that JFR would. Any reason that is not a request or
 * a failure comes from its heuristics, and does not displace one that is. */
static bool read_trigger(struct parser *parser, const char *at)
{
    struct span generation, cause = SPAN(SHENANDOAH_OWN_CAUSE);
    scan_spaces(&at);
    scan_parentheses(&at, &generation);
    if (!scan_text(&at, ": "))
        return false;
    bool own = false;
    if (scan_text(&at, "Explicit GC request ") || scan_text(&at, "Implicit GC request ") ||
        scan_text(&at, "GC request ")) {
        if (!scan_parentheses(&at, &cause))
            return false;
    } else if (starts_with(at, "Handle Allocation Failure")) {
        cause = (struct span)SPAN("Allocation Failure");
    } else {
        own = true;
    }
    parser->triggers_seen = true;
    if (!own || !parser->trigger[0]) {
        span_copy(cause, parser->trigger, sizeof parser->trigger);
        parser_quote(parser, &parser->trigger_line);
    }
    return true;
}

bool notices_read_cancellation(struct parser *parser, const char *at)
{
    if (!scan_text(&at, "Cancelling GC: ") && !scan_text(&at, "Cancelling concurrent GC: "))
        return false;
    size_t length = strcspn(at, "\",;\t");
    while (length && at[length - 1] == ' ')
        length--;
    char cause[PAUSES_CAUSE_BYTES];
    struct gclog_quote line;
    span_copy((struct span){at, length}, cause, sizeof cause);
    parser_quote(parser, &line);
    if (length && parser->listener.cause)
        parser->listener.cause(parser->listener.context, cause, true, &line);
    return length > 0;
}

static const struct {
    const char *prefix;
    bool (*read)(struct parser *parser, const char *rest);
    bool conclusive; /* no program would print this, so even alone it makes a GC log */
} notices[] = {
    {STOPPED_PREFIX, safepoints_read_total, true},
    {"Safepoint ", safepoints_read_named, true},
    {"Entering safepoint region: ", safepoints_read_operation, true},
    {"Trigger", read_trigger, false},
    {"Out Of Memory (", read_exhaustion, false},
    {"OutOfMemoryError", read_error, false},
    {"Compiler has been disabled", read_full_code_cache, false},
    {"Request concurrent cycle initiation", read_marking_request, false},
    {"Heap", read_heap_at_exit, false},
    {"Pause ", read_pause_without_id, true},
    {"Allocation Stall (", read_stall, true},
    {"Using ", read_using, true},
    {"Version: ", read_version, false},
    {"JRE (", read_legacy_version, true},
    {"CommandLine flags: ", read_flags, true},
    {"Heap Initial Capacity: ", read_initial_heap, true},
    {"Heap Max Capacity: ", read_max_heap, true},
    {"Initial Capacity: ", read_initial_heap, false},
    {"Max Capacity: ", read_max_heap, false},
    {"Heap address: ", read_heap_address, true},
    {"Heap Region Size: ", read_region_size, true},
    {"Heap region size: ", read_region_size, true},
    {"CPUs: ", read_cpus, false},
    {"Parallel Workers: ", read_parallel_workers, false},
    {"Concurrent Workers: ", read_concurrent_workers, false},
};

enum outcome {
    NO_NOTICE,
    POSSIBLE_NOTICE,
    CERTAIN_NOTICE,
};

static enum outcome read_notice(struct parser *parser, const char *message)
{
#pragma GCC unroll 32 /* which turns the table into a switch */
    for (size_t i = 0; i < COUNT_OF(notices); i++) {
        const char *at = message;
        if (*at == notices[i].prefix[0] && scan_text(&at, notices[i].prefix) &&
            notices[i].read(parser, at))
            return notices[i].conclusive ? CERTAIN_NOTICE : POSSIBLE_NOTICE;
    }
    return notices_read_cancellation(parser, message) ? CERTAIN_NOTICE : NO_NOTICE;
}

static bool read_tagged(struct parser *parser, const char *message, enum tags tags)
{
    if (!parser->facts.format)
        parser->facts.format = "unified";
    if (read_notice(parser, message) != NO_NOTICE || tags != TAGS_GC ||
        decorators_verbose(parser->line, message))
        return true;
    for (size_t i = 0; i < COUNT_OF(known_asides); i++) {
        if (starts_with(message, known_asides[i]))
            return true;
    }
    parser_not_understood(parser, WHY_UNKNOWN);
    return true;
}

/* The count comes first, under an empty set of tags. */
static bool read_dropped(struct parser *parser)
{
    static const struct span ending = SPAN(" messages dropped due to async logging");
    if (parser->line_length <= ending.length)
        return false;
    const char *at = parser->line + parser->line_length - ending.length;
    if (!starts_with(at, ending.text))
        return false;
    while (at > parser->line && is_digit(at[-1]))
        at--;
    int64_t count;
    if (!scan_integer(&at, &count) || count > UINT32_MAX)
        return false;
    parser->facts.lines_dropped += count;
    return true;
}

bool notices_read(struct parser *parser)
{
    if (read_dropped(parser))
        return parser->facts.format != NULL;
    const char *line = parser->line, *message = decorators_find_message(line);
    enum tags tags = message ? decorators_tags(line, message) : TAGS_NONE;
    if (tags != TAGS_NONE)
        return read_tagged(parser, message, tags);

    /* Far enough for any container's prefix, and a bound on the work that one line can cause. */
    const char *last = line + (parser->line_length < 512 ? parser->line_length : 512);
    for (const char *at = message ? message : line; at < last; at++) {
        if (*at < 'A' || *at > 'Z' || !is_letter(at[1]) || (at > line && is_letter(at[-1])))
            continue;
        if (starts_with(at, "Soft Max "))
            return false;
        enum outcome outcome = read_notice(parser, at);
        if (outcome != NO_NOTICE)
            return outcome == CERTAIN_NOTICE || parser->facts.format;
    }
    return false;
}
