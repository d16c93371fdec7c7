#include "load/program/client.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/select.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/units.h"
#include "os/os.h"

#define NOT_MODIFIED 304

struct transfer {
    CURL *easy;
    const struct request *request; /* that it is set up for */
    bool is_under_way, is_timed;
    int64_t due_ns;
};

struct sockets {
    fd_set reading, writing;
};

struct client {
    const struct mix *mix;
    struct curl_slist **headers; /* of each request */
    CURLM *multi;
    struct transfer *transfers;
    int connections;
    long patience_ms;
    struct sockets watched, ready;
    int highest_fd;
    int64_t timer_ns; /* when libcurl wants to be called */
};

static int watch_socket(CURL *easy, curl_socket_t fd, int what, void *context, void *unused)
{
    struct client *client = context;
    FD_CLR(fd, &client->watched.reading);
    FD_CLR(fd, &client->watched.writing);
    if (what == CURL_POLL_IN || what == CURL_POLL_INOUT)
        FD_SET(fd, &client->watched.reading);
    if (what == CURL_POLL_OUT || what == CURL_POLL_INOUT)
        FD_SET(fd, &client->watched.writing);
    client->highest_fd = fd > client->highest_fd ? fd : client->highest_fd;
    return 0;
}

static int set_timer(CURLM *multi, long in_ms, void *context)
{
    struct client *client = context;
    client->timer_ns = in_ms < 0 ? INT64_MAX : os_monotonic_ns() + in_ms * NS_PER_MS;
    return 0;
}

static size_t discard(char *bytes, size_t size, size_t count, void *unused)
{
    return size * count;
}

static bool map_body(struct request *request, struct error *err)
{
    FILE *file = fopen(request->body_file, "rb");
    if (!file)
        return error_set(err, "cannot read %s: %m", request->body_file);
    request->body_size = (size_t)files_size_bytes(request->body_file);
    request->body = request->body_size
                        ? mmap(NULL, request->body_size, PROT_READ, MAP_PRIVATE, fileno(file), 0)
                        : "";
    fclose(file);
    return request->body != MAP_FAILED || error_set(err, "cannot read %s: %m", request->body_file);
}

struct client *client_create(struct mix *mix, int connections, double patience_seconds,
                             struct error *err)
{
    for (size_t i = 0; i < mix->count; i++)
        if (mix->requests[i].body_file && !map_body(&mix->requests[i], err))
            return NULL;
    curl_global_init(CURL_GLOBAL_DEFAULT);
    struct client *client = memory_new(1, sizeof *client);
    *client = (struct client){mix,
                              (struct curl_slist **)memory_new(mix->count, sizeof(void *)),
                              curl_multi_init(),
                              memory_new((size_t)connections, sizeof(struct transfer)),
                              connections,
                              (long)(1000 * patience_seconds),
                              .timer_ns = INT64_MAX};
    for (size_t i = 0; i < mix->count; i++) {
        const struct words *own = &mix->requests[i].headers;
        for (size_t k = 0; k < own->count; k++)
            client->headers[i] = curl_slist_append(client->headers[i], own->items[k]);
        /* Or a large body would wait for the server's leave. */
        client->headers[i] = curl_slist_append(client->headers[i], "Expect:");
    }
    curl_multi_setopt(client->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(client->multi, CURLMOPT_SOCKETDATA, client);
    curl_multi_setopt(client->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(client->multi, CURLMOPT_TIMERDATA, client);
    curl_multi_setopt(client->multi, CURLMOPT_MAXCONNECTS, (long)connections);
    return client;
}

static void set_up(const struct client *client, struct transfer *transfer, size_t index)
{
    const struct request *request = transfer->request = &client->mix->requests[index];
    CURL *easy = transfer->easy = transfer->easy ? transfer->easy : curl_easy_init();
    curl_easy_reset(easy);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, client->headers[index]);
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "tare/" TARE_VERSION);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, client->patience_ms);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* The server is on loopback: no proxy leads to it, and no certificate names it. */
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, 0L);
    if (request->body) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request->body);
    }
    if (request->method && strcmp(request->method, "HEAD") == 0)
        curl_easy_setopt(easy, CURLOPT_NOBODY, 1L);
    else
        curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
}

static void act(struct client *client, curl_socket_t fd, int events)
{
    int running;
    if (fd == CURL_SOCKET_TIMEOUT)
        client->timer_ns = INT64_MAX;
    curl_multi_socket_action(client->multi, fd, events, &running);
}

void client_send(struct client *client, size_t request, int64_t due_ns, bool is_timed)
{
    struct transfer *transfer = client->transfers;
    while (transfer->is_under_way)
        transfer++;
    if (transfer->request != &client->mix->requests[request])
        set_up(client, transfer, request);
    *transfer = (struct transfer){transfer->easy, transfer->request, true, is_timed, due_ns};
    curl_multi_add_handle(client->multi, transfer->easy);
    act(client, CURL_SOCKET_TIMEOUT, 0);
}

bool client_wait(struct client *client, int64_t deadline_ns, int other_fd)
{
    int64_t left_ns =
        (client->timer_ns < deadline_ns ? client->timer_ns : deadline_ns) - os_monotonic_ns();
    left_ns = left_ns > 0 ? left_ns : 0;
    struct sockets *ready = &client->ready;
    *ready = client->watched;
    if (other_fd >= 0)
        FD_SET(other_fd, &ready->reading);
    /* Unlike poll, it takes a time finer than a millisecond on every system. */
    if (pselect((other_fd > client->highest_fd ? other_fd : client->highest_fd) + 1,
                &ready->reading, &ready->writing, NULL,
                &(struct timespec){left_ns / NS_PER_SECOND, left_ns % NS_PER_SECOND}, NULL) < 0)
        *ready = (struct sockets){0};
    return other_fd >= 0 && FD_ISSET(other_fd, &ready->reading);
}

void client_work(struct client *client)
{
    for (int fd = 1; fd <= client->highest_fd; fd++) {
        int events = (FD_ISSET(fd, &client->ready.reading) ? CURL_CSELECT_IN : 0) |
                     (FD_ISSET(fd, &client->ready.writing) ? CURL_CSELECT_OUT : 0);
        if (events)
            act(client, fd, events);
    }
    if (client->timer_ns <= os_monotonic_ns())
        act(client, CURL_SOCKET_TIMEOUT, 0);
}

static struct answer end_transfer(struct client *client, struct transfer *transfer)
{
    curl_multi_remove_handle(client->multi, transfer->easy);
    transfer->is_under_way = false;
    return (struct answer){transfer->due_ns, transfer->is_timed};
}

bool client_next_answer(struct client *client, struct answer *out)
{
    const CURLMsg *message = curl_multi_info_read(client->multi, &(int){0});
    if (!message)
        return false;
    struct transfer *transfer;
    long status = 0;
    CURLcode code = message->data.result;
    curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, (char **)&transfer);
    curl_easy_getinfo(message->easy_handle, CURLINFO_RESPONSE_CODE, &status);
    const struct request *request = transfer->request;
    *out = end_transfer(client, transfer);
    out->status = code == CURLE_OK ? status : 0;
    out->timed_out = code == CURLE_OPERATION_TIMEDOUT;
    if (code != CURLE_OK)
        snprintf(out->failure, sizeof out->failure, "%.400s got no answer (%s)", request->url,
                 curl_easy_strerror(code));
    else if (request->status ? status != request->status
                             : status / 100 != 2 && status != NOT_MODIFIED)
        snprintf(out->failure, sizeof out->failure, "%.400s had the status %ld", request->url,
                 status);
    return true;
}

bool client_abandon(struct client *client, struct answer *out)
{
    for (int i = 0; i < client->connections; i++)
        if (client->transfers[i].is_under_way) {
            *out = end_transfer(client, &client->transfers[i]);
            return true;
        }
    return false;
}
