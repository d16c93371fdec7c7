/* tare-load sends one launch its requests, as load/page.h tells it to.
 *
 * While timing it is open-loop: requests fall due at an even rate whatever the server does, and one
 * that has to wait for a connection is timed from when it fell due. The load's own lateness is kept
 * apart. A request counts from when the load woke up to it, and an answer as of when the load
 * should have woken at the latest. After a long lapse the requests go on evenly, and not in a burst
 * that would queue at the server. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "load/page.h"
#include "load/program/client.h"
#include "load/turn.h"
#include "os/os.h"

/* A burst of new ones must fit a server's listen queue, which is often 50. */
#define CONNECTIONS_PER_CORE 32
/* More busy threads would starve the compiler. */
#define WARMING_CONNECTIONS_PER_CORE 4
#define RETRY_NS (10 * NS_PER_MS)
/* The most lateness that can pass for the server's. */
#define LAPSE_NS NS_PER_MS
#define MOST_WAITING (1 << 20)

struct load {
    struct load_page *page;
    struct mix mix;
    struct client *client;
    int connections, under_way;
    uint64_t sent;
    /* When those fell due that wait for a connection, as a ring. */
    int64_t *waiting_ns, first_waiting, waiting;
    enum load_phase phase;
    bool is_sending, is_ending;
    struct turn turn;
    int64_t next_due_ns, retry_ns, stopped_ns;
};

static int64_t earlier(int64_t one_ns, int64_t other_ns)
{
    return one_ns < other_ns ? one_ns : other_ns;
}

static int64_t backlog_of(const struct load *load)
{
    return load->under_way + load->waiting;
}

static void send_one(struct load *load, int64_t due_ns, bool is_timed)
{
    size_t request = load->phase == LOAD_PROBING ? 0 : mix_pick(&load->mix, load->sent++);
    if (!load->page->unanswered_since_ns)
        load->page->unanswered_since_ns = due_ns;
    load->under_way++;
    client_send(load->client, request, due_ns, is_timed);
}

static int64_t take_waiting(struct load *load)
{
    load->waiting--;
    return load->waiting_ns[load->first_waiting++ % MOST_WAITING];
}

static void take_answer(struct load *load, const struct answer *answer, int64_t at_ns)
{
    struct load_page *page = load->page;
    load->under_way--;
    if (!answer->timed_out)
        page->unanswered_since_ns = load->under_way ? at_ns : 0;
    /* A quick failure would flatter the server. */
    if (answer->is_timed && (!*answer->failure || answer->timed_out))
        histogram_add(&page->timed.latencies, at_ns - answer->due_ns);
    if (*answer->failure) {
        memcpy(page->last_failure, answer->failure, sizeof page->last_failure);
        page->last_failed_status = answer->status;
        page->failed++;
        page->timed.failed += answer->is_timed;
        load->retry_ns = at_ns + RETRY_NS;
        return;
    }
    page->served++;
    if (!page->first_served_ns)
        page->first_served_ns = at_ns;
}

static bool falls_due(struct load *load, int64_t now_ns)
{
    double rate = load->page->rate;
    if (!rate || now_ns < load->next_due_ns)
        return false;
    int64_t late_ns = now_ns - load->next_due_ns;
    int64_t period_ns = (int64_t)(NS_PER_SECOND / rate);
    load->next_due_ns += period_ns + (late_ns > LAPSE_NS ? late_ns : 0);
    /* A lapse makes late all that it puts off. */
    for (int64_t least_ns = late_ns > LAPSE_NS ? 0 : late_ns;
         load->phase == LOAD_TIMING && late_ns >= least_ns; late_ns -= period_ns)
        histogram_add(&load->page->timed.lateness, late_ns);
    return true;
}

static void send_timed(struct load *load, int64_t now_ns)
{
    struct load_account *timed = &load->page->timed;
    timed->backlog_growth += turn_observe(&load->turn, now_ns, backlog_of(load));
    while (falls_due(load, now_ns)) {
        if (load->waiting == MOST_WAITING)
            histogram_add(&timed->latencies, now_ns - take_waiting(load));
        load->waiting_ns[(load->first_waiting + load->waiting++) % MOST_WAITING] = now_ns;
        timed->due++;
    }
}

/* The sooner code is hot, the sooner it is compiled. The rate matters to a server that mostly
 * waits, and no backlog is kept. */
static void send_warming(struct load *load, int64_t now_ns)
{
    int64_t cores = load->page->cores;
    while (falls_due(load, now_ns))
        if (load->under_way < earlier(load->connections, WARMING_CONNECTIONS_PER_CORE * cores))
            send_one(load, now_ns, false);
    while (load->under_way < earlier(load->connections, cores) && now_ns >= load->retry_ns)
        send_one(load, now_ns, false);
}

static void send_what_is_due(struct load *load, int64_t now_ns)
{
    if (load->phase == LOAD_TIMING)
        send_timed(load, now_ns);
    else if (load->phase == LOAD_WARMING)
        send_warming(load, now_ns);
    else if (!load->page->first_served_ns && !load->under_way && now_ns >= load->retry_ns)
        send_one(load, now_ns, false);
}

/* What falls due follows a clock that stands still between turns. */
static void follow_orders(struct load *load, int64_t now_ns)
{
    struct load_page *page = load->page;
    int64_t turns = page->turns;
    bool is_held = turns % 2 || load->is_ending;
    if (load->phase != page->phase) {
        load->phase = page->phase;
        load->sent = 0;
        load->is_sending = false;
        load->next_due_ns = load->stopped_ns = now_ns;
        page->timed.cpu_ns = -os_own_usage().cpu_ns;
    }
    if (!load->is_sending && !is_held) {
        load->is_sending = true;
        turn_begin(&load->turn, now_ns);
        load->next_due_ns += now_ns - load->stopped_ns;
    }
    load->turn.held_ns = !is_held ? 0 : load->turn.held_ns ? load->turn.held_ns : now_ns;
    if (load->is_sending && is_held && turn_is_over(&load->turn, now_ns, backlog_of(load))) {
        load->is_sending = false;
        load->stopped_ns = now_ns;
        page->timed.sending_ns += load->phase == LOAD_TIMING ? now_ns - load->turn.began_ns : 0;
    }
    if (!load->is_sending && !backlog_of(load))
        page->rested_at = turns;
}

static int64_t next_wake_ns(const struct load *load, int64_t now_ns)
{
    bool watches_time = load->phase == LOAD_TIMING && backlog_of(load);
    int64_t wake_ns = now_ns + (watches_time ? LAPSE_NS : NS_PER_SECOND);
    if (!load->is_sending)
        return wake_ns;
    if (load->retry_ns > now_ns)
        wake_ns = earlier(wake_ns, load->retry_ns);
    bool is_paced = load->phase != LOAD_PROBING && load->page->rate;
    return is_paced ? earlier(wake_ns, load->next_due_ns) : wake_ns;
}

static bool take_answers(struct load *load, int64_t at_ns)
{
    int before = load->under_way;
    for (struct answer answer; client_next_answer(load->client, &answer);)
        take_answer(load, &answer, at_ns);
    return load->under_way < before;
}

/* `awake_ns` is when the load last looked at the clock. */
static int64_t clock_without_lapse(const struct load *load, int64_t awake_ns)
{
    return earlier(os_monotonic_ns(), load->phase == LOAD_TIMING ? awake_ns + LAPSE_NS : INT64_MAX);
}

static void wait_for_answers(struct load *load, int64_t now_ns)
{
    char orders[64];
    /* An answer may come while its request is being sent. */
    if (take_answers(load, clock_without_lapse(load, now_ns)))
        return;
    if (client_wait(load->client, next_wake_ns(load, now_ns), load->is_ending ? -1 : STDIN_FILENO))
        load->is_ending = read(STDIN_FILENO, orders, sizeof orders) <= 0;
    int64_t woke_ns = clock_without_lapse(load, now_ns);
    client_work(load->client);
    take_answers(load, woke_ns);
}

/* A long queue is not waited for, but a silent server is, so that a hang cannot pass for a stall.
 */
static bool has_seen_enough(const struct load *load, int64_t now_ns)
{
    return !backlog_of(load) ||
           load->page->unanswered_since_ns > load->stopped_ns + LONGEST_OVERRUN_NS;
}

/* Those still unanswered have taken at least this long. */
static void close_account(struct load *load, int64_t now_ns)
{
    struct load_account *timed = &load->page->timed;
    for (struct answer answer; client_abandon(load->client, &answer);)
        if (answer.is_timed)
            histogram_add(&timed->latencies, now_ns - answer.due_ns);
    while (load->waiting)
        histogram_add(&timed->latencies, now_ns - take_waiting(load));
    timed->cpu_ns += os_own_usage().cpu_ns;
}

static void run(struct load *load)
{
    int64_t now_ns = load->next_due_ns = load->stopped_ns = os_monotonic_ns();
    for (;; now_ns = os_monotonic_ns()) {
        follow_orders(load, now_ns);
        if (load->is_ending && !load->is_sending && has_seen_enough(load, now_ns))
            break;
        if (load->is_sending)
            send_what_is_due(load, now_ns);
        while (load->waiting && load->under_way < load->connections)
            send_one(load, take_waiting(load), true);
        wait_for_answers(load, now_ns);
    }
    close_account(load, now_ns);
}

int main(void)
{
    static struct load load;
    struct stat file;
    if (fstat(LOAD_PAGE_FD, &file) != 0 ||
        (load.page = mmap(NULL, (size_t)file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED,
                          LOAD_PAGE_FD, 0)) == MAP_FAILED) {
        fputs("tare-load is started by tare overhead --url\n", stderr);
        return EXIT_BAD_INPUT;
    }
    static struct words options;
    for (const char *word = load.page->words; options.count < load.page->word_count;
         word += strlen(word) + 1)
        words_add(&options, word);
    load.mix = mix_from(&options);
    load.connections = (int)earlier(MOST_CONNECTIONS,
                                    load.mix.connections ? load.mix.connections
                                                         : CONNECTIONS_PER_CORE * load.page->cores);
    load.waiting_ns = memory_new(MOST_WAITING, sizeof *load.waiting_ns);
    struct error err;
    load.client = client_create(&load.mix, load.connections, load.page->patience_seconds, &err);
    if (!load.client) {
        fprintf(stderr, "%s\n", err.message);
        return err.code;
    }
    signal(SIGPIPE, SIG_IGN);
    os_prefer_prompt_wakeups();
    run(&load);
    return 0;
}
