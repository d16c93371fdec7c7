/* An arm is the whole description of a launch. In any text here, the words of placeholders.h
 * stand for the launch's folder and port. */
#pragma once

#include "model/profiler.h"
#include "model/readings.h"

struct jdk;

struct workload {
    char *name;
    char *driver;                  /* the kind of program; launch/drivers/drivers.c lists them */
    json_t *parameters;            /* as the user wrote them */
    struct words command;          /* empty for a workload under tare.Main */
    bool is_wrapped;               /* the command is not java itself, but starts it */
    char *iterations;              /* the pattern of the times that the command prints, or NULL */
    double iteration_unit_seconds; /* 0 if they are printed with it */
    /* A server's load: a command of the user's, or under tare.Main the arguments of java. */
    struct words load, ready;
    char *requests; /* the pattern of the count that the user's load prints, or NULL */
    char *class_path, *class_name;
    struct words arguments;
    struct words flags;    /* that its JVM needs */
    char *operation;       /* what one is */
    char *tally;           /* the name of its second count, or NULL */
    char *level;           /* the name of the amount that it holds, or NULL */
    struct readings asked; /* those that show what it achieved, with any value that was asked for */
    json_t *shares;        /* by type of profile and method, where they are known */
    int threads;           /* that work; 0 for the user's own command */
    int idle_threads, fewest_cores;
    bool is_users, allocates, blocks;
    double paced_rate; /* 0 if it runs flat out */
    bool paces_tally;
    double shortest_warmup_seconds, longest_warmup_seconds, window_seconds;
};

struct arm {
    char *name;
    struct workload workload;
    struct profiler profiler;
    char *wanted_jdk;         /* NULL for the default */
    char *gc;                 /* NULL for the JDK's default, until resolved */
    bool gc_is_guessed;       /* a command that is not java may choose another */
    double heap_bytes;        /* 0 leaves it to the JVM */
    double heap_multiple;     /* of the smallest heap that works, which then sets the bytes; or 0 */
    bool heap_is_given;       /* and not the workload's default */
    struct words flags;       /* before the profiler's */
    struct words environment; /* NAME=VALUE, whose values are secrets */
    char *allocator;          /* NULL unless one was asked for */
    char *placement;          /* a policy's name */
    int cores;                /* 0 for the workload's own, until resolved */
    struct jdk *jdk;          /* set when it is resolved, and borrowed from the plan */
};
