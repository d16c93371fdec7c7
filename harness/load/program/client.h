/* HTTP/1.1 on connections that stay open, through libcurl's multi interface. */
#pragma once

#include "load/mix.h"

/* They must all fit select's sets. */
#define MOST_CONNECTIONS 900

struct client;

struct answer {
    int64_t due_ns;
    bool is_timed;
    long status; /* 0 if none came */
    bool timed_out;
    char failure[512]; /* empty if it was served */
};

/* Reads the mix's files. NULL on failure. */
struct client *client_create(struct mix *mix, int connections, double patience_seconds,
                             struct error *err);
/* There must be a connection to spare. The last two come back in its answer. */
void client_send(struct client *client, size_t request, int64_t due_ns, bool is_timed);
/* Sleeps until the deadline, or until a socket or `other_fd` is ready, and says if that one is. It
 * may be -1. */
bool client_wait(struct client *client, int64_t deadline_ns, int other_fd);
/* After each wait: sends and receives what it can. */
void client_work(struct client *client);
bool client_next_answer(struct client *client, struct answer *out);
/* Gives up one of those under way, if there is any. */
bool client_abandon(struct client *client, struct answer *out);
