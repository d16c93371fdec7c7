/* Kernels of two threads. An iteration of those that take turns is a round trip. */
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "collectors/machine/kernel.h"

static _Alignas(128) atomic_bool is_partners_turn;
static _Alignas(128) pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t turns[2];

static void await_and_flip(bool awaited)
{
    while (atomic_load_explicit(&is_partners_turn, memory_order_acquire) != awaited)
        continue;
    atomic_store_explicit(&is_partners_turn, !awaited, memory_order_release);
}

static void send_line(int64_t count)
{
    while (count-- > 0)
        await_and_flip(false);
}

static void return_line(int number)
{
    for (;;)
        await_and_flip(true);
}

static bool create_turns(const struct bench *bench, struct error *err)
{
    return (sem_init(&turns[0], 0, 0) == 0 && sem_init(&turns[1], 0, 0) == 0) ||
           error_set(err, "it cannot create a semaphore: %m");
}

static void wake_and_sleep(int64_t count)
{
    while (count-- > 0) {
        sem_post(&turns[1]);
        sem_wait(&turns[0]);
    }
}

static void sleep_and_wake(int number)
{
    for (;;) {
        sem_wait(&turns[1]);
        sem_post(&turns[0]);
    }
}

static void take_lock(int64_t count)
{
    while (count-- > 0) {
        pthread_mutex_lock(&lock);
        pthread_mutex_unlock(&lock);
    }
}

static void keep_taking_lock(int number)
{
    take_lock(INT64_MAX);
}

const struct kernel sharing_kernels[] = {
    {"line", NULL, send_line, return_line},
    {"switch", create_turns, wake_and_sleep, sleep_and_wake},
    {"lock", NULL, take_lock, keep_taking_lock},
    {0},
};
