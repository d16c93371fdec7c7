/* A JVM's own account of how it ran: the counters that jstat reads, which it saves as it exits. */
#pragma once

#include "base/error.h"

struct jvm_account {
    bool is_given;    /* not where its flags switch the counters off */
    bool has_started; /* every agent's start-up returned, so the program was reached */
    const char *gc;   /* NULL for one that tare does not know */
    double heap_bytes, life_seconds;
    int jdk_major;
    char *program; /* its main class or jar */
    char *flags;   /* from every source, in the order that it read them */
};

/* Reads the file, and deletes it. */
struct jvm_account jvm_account_take(const char *path);
void jvm_account_release(struct jvm_account *account);

/* Fails unless the program ran, with this GC unless it is NULL, and this heap unless it is 0. */
bool jvm_account_check(const struct jvm_account *account, const char *gc, double heap_bytes,
                       struct error *err);
