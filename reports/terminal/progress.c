#include "reports/terminal/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/document.h"
#include "base/memory.h"
#include "os/os.h"
#include "reports/grid.h"
#include "reports/wording.h"

#define USUAL_COLUMNS 80
/* CI services take a long silence for a hang. */
#define LOG_SILENCE_NS (20 * NS_PER_SECOND)
#define CLEAR_LINE "\r\033[K"

struct progress progress_start(FILE *out, size_t count)
{
    const char *terminal = getenv("TERM");
    bool live = isatty(fileno(out)) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (struct progress){
        .out = out, .number = 1, .count = count, .live = live, .drawn_ns = os_monotonic_ns()};
}

void progress_tick(struct progress *progress, const json_t *comparison, size_t pair,
                   const char *phase, double seconds_left)
{
    int64_t silent_ns = os_monotonic_ns() - progress->drawn_ns;
    if (progress->live ? progress->drawn && silent_ns < NS_PER_SECOND : silent_ns < LOG_SILENCE_NS)
        return;
    struct winsize size = {0};
    ioctl(fileno(progress->out), TIOCGWINSZ, &size);
    char *label = wording_label(comparison), *overhead = wording_overhead(comparison);
    char *left = isnan(seconds_left) ? text_copy("")
                                     : text_format(", up to %.0f s left", fmax(seconds_left, 0));
    /* The label comes last, since a narrow terminal cuts the end off. */
    char *line = text_format("[%zu/%zu] pair %zu, %s: %s%s; %s", progress->number, progress->count,
                             pair, phase, overhead, left, label);
    char *fitted = grid_shorten(line, (size.ws_col > 2 ? size.ws_col : USUAL_COLUMNS) - 1);
    fprintf(progress->out, progress->live ? CLEAR_LINE "%s" : "%s\n",
            progress->live ? fitted : line);
    progress->drawn = progress->live;
    progress->drawn_ns = os_monotonic_ns();
    char *texts[] = {label, overhead, left, line, fitted};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
}

void progress_pair_done(struct progress *progress, const json_t *comparison)
{
    const char *stopped_by = document_get_text(comparison, "stopped_by");
    if (progress->live && (!stopped_by || progress->count == 1))
        return;
    progress_clear(progress);
    progress->drawn_ns = os_monotonic_ns();
    char *label = wording_label(comparison), *overhead = wording_overhead(comparison);
    fprintf(progress->out, "[%zu/%zu] %s: ", progress->number, progress->count, label);
    if (document_text_is(comparison, "verdict", "invalid"))
        fputs("invalid\n", progress->out);
    else if (document_get_number(comparison, "pairs") == 0 && !stopped_by)
        fputs("starting again with a longer warm-up\n", progress->out);
    else
        fprintf(progress->out, "pair %.0f, %.0f s, %s\n", document_get_number(comparison, "pairs"),
                document_get_number(comparison, "seconds"), overhead);
    free(label);
    free(overhead);
}

void progress_clear(struct progress *progress)
{
    if (progress->drawn)
        fputs(CLEAR_LINE, progress->out);
    progress->drawn = false;
}
