/* A user's server under tare's own load, which is the program in load/program. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "launch/companion.h"
#include "launch/drivers/driver.h"
#include "launch/drivers/found_rate.h"
#include "launch/drivers/load_errors.h"
#include "launch/drivers/readiness.h"
#include "launch/drivers/warming.h"
#include "launch/moving.h"
#include "load/mix.h"
#include "load/page.h"
#include "load/turn.h"
#include "os/ports.h"

#define LOAD_OUTPUT "load.txt"
#define MOST_PATIENCE_SECONDS 30
/* A server may refuse a good request while it deploys, but says 503 if that takes long. */
#define LONGEST_REFUSAL_NS (10 * NS_PER_SECOND)
#define SERVICE_UNAVAILABLE 503
/* Fewer may be chance, early in a warm-up. */
#define FEWEST_FAILURES 10
#define MOST_BACKLOG_GROWTH_SHARE 0.02
#define HOLD_POLL_NS 200000

struct sender {
    struct load_page *page;
    size_t page_bytes;
    int page_fd;
    struct mix mix;
    struct warming warming;
    int64_t refused_since_ns, began_ns;
    int64_t cold_served, cold_failed;
    bool is_timing_due;
};

static bool create_page(struct launch *launch, struct error *err)
{
    struct sender *sender = launch->driver_state;
    struct words options = {0};
    jvm_fill_all(&launch->jvm, &launch->workload->load, &options);
    sender->page_bytes = sizeof *sender->page;
    for (size_t i = 0; i < options.count; i++)
        sender->page_bytes += strlen(options.items[i]) + 1;
    struct load_page *page =
        ftruncate(sender->page_fd, (off_t)sender->page_bytes) == 0
            ? mmap(NULL, sender->page_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, sender->page_fd, 0)
            : MAP_FAILED;
    if (page != MAP_FAILED) {
        sender->page = page;
        page->cores = launch->order.arm->cores;
        page->patience_seconds = fmin(launch->order.plan->timeout_seconds, MOST_PATIENCE_SECONDS);
        page->rate = sender->mix.rate;
        for (char *at = page->words; page->word_count < options.count; page->word_count++)
            at = stpcpy(at, options.items[page->word_count]) + 1;
    }
    words_release(&options);
    return sender->page || error_set(err, "cannot map memory to share with its load: %m");
}

/* Or another server would get the load, and this one would seem to cost nothing. */
static bool check_port_is_free(const char *url, struct error *err)
{
    const char *port = strchr(strstr(url, "://") + strlen("://"), '/');
    while (isdigit((unsigned char)port[-1]))
        port--;
    return *port == '/' || !ports_accepts_connections(atoi(port)) ||
           error_set(err, "something else listens on its port, %d; stop that, or use {port}",
                     atoi(port));
}

static bool prepare(struct launch *launch, struct error *err)
{
    struct sender *sender = launch->driver_state = memory_new(1, sizeof *sender);
    sender->mix = mix_from(&launch->workload->load);
    sender->page_fd = os_memory_file(err);
    return sender->page_fd >= 0 && check_port_is_free(sender->mix.requests->url, err) &&
           create_page(launch, err);
}

static bool start_load(struct launch *launch, struct error *err)
{
    const struct sender *sender = launch->driver_state;
    struct words command = {0};
    words_take(&command, files_shipped("tare-load"));
    bool ok = companion_start(launch, &command, LOAD_OUTPUT, sender->page_fd, err);
    words_release(&command);
    return ok;
}

static void enter_phase(struct launch *launch, enum load_phase phase)
{
    const struct sender *sender = launch->driver_state;
    sender->page->phase = phase;
    os_process_send_byte(&launch->companion);
}

static bool await_first_answer(struct launch *launch, struct error *err)
{
    struct sender *sender = launch->driver_state;
    const struct load_page *page = sender->page;
    if (!companion_is_running(launch))
        return start_load(launch, err);
    launch->ready_ns = page->first_served_ns;
    int64_t now_ns = os_monotonic_ns();
    if (!page->last_failed_status || page->last_failed_status == SERVICE_UNAVAILABLE)
        sender->refused_since_ns = now_ns;
    double seconds = (double)(now_ns - launch->jvm.process.started_ns) / NS_PER_SECOND;
    if (launch->ready_ns || (seconds < launch->order.plan->timeout_seconds &&
                             now_ns - sender->refused_since_ns < LONGEST_REFUSAL_NS))
        return true;
    return error_set(err,
                     "it was not ready after %s, so it was ended: %s; check the URL and the "
                     "server's port, or if it is only slow, raise the timeout or give --ready",
                     units_seconds(seconds).text,
                     page->failed ? page->last_failure : "its first request got no answer");
}

static bool begin(struct launch *launch, struct error *err)
{
    struct sender *sender = launch->driver_state;
    sender->began_ns = os_monotonic_ns();
    warming_add(&sender->warming, launch_mark(launch));
    enter_phase(launch, LOAD_WARMING);
    return moving_spread_out(launch, err);
}

static bool fail_for_errors(const struct load_page *page, int64_t failed, int64_t all,
                            struct error *err)
{
    return error_set(err,
                     "%lld of its load's %lld requests failed, and failed requests are not work: "
                     "%s; check the request and the server's output",
                     (long long)failed, (long long)all, page->last_failure);
}

static bool check_answers(struct sender *sender, struct error *err)
{
    const struct load_page *page = sender->page;
    int64_t since_ns = page->unanswered_since_ns, now_ns = os_monotonic_ns();
    if (since_ns && (double)(now_ns - since_ns) > page->patience_seconds * NS_PER_SECOND)
        return error_set(err, "it hangs: it answered no request for %s, so it was ended",
                         units_seconds(page->patience_seconds).text);
    if (page->phase != LOAD_TIMING && now_ns - sender->began_ns < COLD_NS) {
        sender->cold_served = page->served;
        sender->cold_failed = page->failed;
    }
    int64_t failed = page->failed - sender->cold_failed;
    int64_t all = page->served - sender->cold_served + failed;
    return failed < FEWEST_FAILURES || (double)failed <= MOST_FAILED_SHARE * (double)all ||
           fail_for_errors(page, failed, all, err);
}

static bool has_kept_up(const struct load_account *timed)
{
    return (double)timed->backlog_growth <= 1 + MOST_BACKLOG_GROWTH_SHARE * (double)timed->due;
}

static bool check_baseline_keeps_up(const struct launch *launch, struct error *err)
{
    const struct sender *sender = launch->driver_state;
    return launch->order.side != SIDE_BASELINE || sender->mix.may_saturate ||
           has_kept_up(&sender->page->timed) ||
           error_set(err,
                     "it cannot hold %.0f requests a second, so latency would only measure its "
                     "queue; lower the rate, or if it mostly waits, raise --connections",
                     sender->page->rate);
}

static bool begin_timing(struct launch *launch, struct error *err)
{
    struct sender *sender = launch->driver_state;
    struct load_page *page = sender->page;
    sender->is_timing_due = false;
    sender->cold_served = page->served;
    sender->cold_failed = page->failed;
    if (!page->rate)
        page->rate = found_rate_agree(launch, warming_last_rate(&sender->warming), err);
    enter_phase(launch, LOAD_TIMING);
    return page->rate > 0;
}

static bool poll(struct launch *launch, struct error *err)
{
    struct sender *sender = launch->driver_state;
    if (!launch->ready_ns && launch->workload->ready.count)
        return readiness_check(launch, err) && (!launch->ready_ns || start_load(launch, err));
    if (companion_has_ended(launch))
        return companion_check_exit(launch, "load", LOAD_OUTPUT, err);
    if (!launch->ready_ns)
        return await_first_answer(launch, err);
    if (sender->is_timing_due)
        return begin_timing(launch, err);
    if (sender->page->phase == LOAD_WARMING &&
        warming_wants_mark(&sender->warming, os_monotonic_ns()))
        warming_add(&sender->warming, launch_mark(launch));
    /* Every turn of a saturated server runs over, so its window would take minutes. A silent one
     * may have hung. */
    if (sender->page->timed.sending_ns > 2 * LONGEST_OVERRUN_NS &&
        (!sender->page->unanswered_since_ns ||
         os_monotonic_ns() - sender->page->unanswered_since_ns < LONGEST_OVERRUN_NS) &&
        !check_baseline_keeps_up(launch, err))
        return false;
    return !sender->began_ns || check_answers(sender, err);
}

static void read_served(const struct launch *launch, struct mark *mark)
{
    const struct sender *sender = launch->driver_state;
    mark->operations = (double)sender->page->served;
}

/* Returns once the server has answered all, so that none of its work falls into the next turn. */
static void hold(struct launch *launch, bool held)
{
    const struct sender *sender = launch->driver_state;
    struct load_page *page = sender->page;
    if (page->turns % 2 == held || !companion_is_running(launch))
        return;
    page->turns++;
    os_process_send_byte(&launch->companion);
    int64_t give_up_ns = os_monotonic_ns() + 2 * LONGEST_OVERRUN_NS;
    while (held && page->rested_at != page->turns && os_monotonic_ns() < give_up_ns &&
           !launch->companion.exited_ns && !os_interrupted())
        launch_wait(&launch, 1, os_monotonic_ns() + HOLD_POLL_NS);
}

/* Timing begins with the next poll, so that the baseline can find the rate first. */
static void open_window(struct launch *launch)
{
    struct sender *sender = launch->driver_state;
    warming_add(&sender->warming, launch_mark(launch));
    if (launch->order.side == SIDE_BASELINE && !sender->page->rate)
        sender->page->rate =
            found_rate_agree(launch, warming_last_rate(&sender->warming), &(struct error){0});
    sender->is_timing_due = true;
}

static void close_window(struct launch *launch)
{
    os_process_close_input(&launch->companion);
}

static void add_readings(const struct load_page *page, struct readings *readings)
{
    const struct load_account *timed = &page->timed;
    for (int i = 0; i < LATENCY_STATISTICS; i++)
        readings_set(readings, latency_statistics[i].reading,
                     histogram_seconds_at(&timed->latencies, latency_statistics[i].share));
    readings_set(readings, "error_share", (double)timed->failed / (double)timed->due);
    readings_set(readings, "load_asked_per_second", page->rate);
    readings_set(readings, "requests_per_second",
                 (double)timed->due * NS_PER_SECOND / (double)timed->sending_ns);
    readings_set(readings, "load_lateness_p99_seconds",
                 histogram_seconds_at(&timed->lateness, 0.99));
    readings_set(readings, "load_utilisation", (double)timed->cpu_ns / (double)timed->sending_ns);
}

static bool finish(struct launch *launch, struct mark opened, struct mark closed,
                   struct launch_record *record, struct error *err)
{
    const struct sender *sender = launch->driver_state;
    const struct load_page *page = sender->page;
    const struct load_account *timed = &page->timed;
    if (!timed->due)
        return error_set(err,
                         "no request fell due inside the window; raise the rate or the window");
    if ((double)timed->failed > MOST_FAILED_SHARE * (double)timed->due)
        return fail_for_errors(page, timed->failed, timed->due, err);
    if (!check_baseline_keeps_up(launch, err))
        return false;
    record->kept_up = has_kept_up(timed) ? MAYBE_YES : MAYBE_NO;
    record->requests = (double)timed->due;
    add_readings(page, &record->readings);
    warming_add_reading(&sender->warming, &record->readings);
    return true;
}

static void release(void *state)
{
    struct sender *sender = state;
    if (sender->page)
        munmap(sender->page, sender->page_bytes);
    if (sender->page_fd >= 0)
        close(sender->page_fd);
    mix_release(&sender->mix);
    warming_release(&sender->warming);
    free(sender);
}

const struct driver http_driver = {
    .name = "http",
    .readiness = "pass its readiness check",
    .needs_port = true,
    .prepare = prepare,
    .poll = poll,
    .begin = begin,
    .read = read_served,
    .hold = hold,
    .open_window = open_window,
    .close_window = close_window,
    .finish = finish,
    .release = release,
};
