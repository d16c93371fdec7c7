/* Finding JDKs, and asking them questions. */
#pragma once

#include "base/words.h"

#define OLDEST_JDK 8

/* What a JVM does with some flags: it starts, says that it has no such thing, or fails otherwise.
 */
enum jdk_answer {
    JDK_STARTS,
    JDK_REFUSES,
    JDK_FAILS,
    JDK_ANSWERS
};

struct jdk {
    char *java, *home;
    char *version; /* NULL if it does not run */
    char *problem; /* why tare cannot use it, or NULL */
    int major;
    bool is_hotspot;                 /* false until jdk_check_hotspot has asked */
    struct words tried[JDK_ANSWERS]; /* what jdk_try has learnt */
    char *first_failure;             /* the output of that JVM, or NULL */
};

/* The JDKs met so far. Zero is empty. It owns every JDK that it gives out. */
struct jdks {
    struct jdk **items;
    size_t count;
    bool searched;
};

/* Adds those in JAVA_HOME, on PATH and in the usual folders, in that order. */
void jdks_search(struct jdks *jdks);
/* `wanted` is a version ("17", "1.8", "21.0.2"), the path of a JDK or of its java, "java" for the
 * one on PATH, or NULL for the first that was found. */
struct jdk *jdks_find(struct jdks *jdks, const char *wanted, struct error *err);
void jdks_release(struct jdks *jdks);

/* 8 for "1.8.0_472-b08", 17 for "17.0.9+9"; 0 if it is no version. */
int jdk_major_of(const char *version);
/* Fails, with the JVM's own name, if it is of another kind. One that does not start passes. */
bool jdk_check_hotspot(struct jdk *jdk, struct error *err);
enum jdk_answer jdk_try(struct jdk *jdk, const struct words *flags);

/* Variables that add JVM flags unseen, and differently on each JDK. No launch inherits them. */
const struct words *jdk_option_variables(void);
