/* One JVM, from its command line to its record. */
#pragma once

#include "collectors/live/collector.h"
#include "measure/evidence.h"
#include "measure/progress_page.h"
#include "measure/trial.h"
#include "os/os.h"

struct driver;

struct launch {
    const struct comparison_plan *plan;
    enum side side;
    char *folder, *output_path, *gc_log;
    int folder_fd;
    struct words argv;
    const struct words *counters;
    json_t *detail; /* what a report draws of it; NULL for most launches */
    int port, threads_set_apart;
    struct os_process process, helper;
    const struct driver *driver; /* NULL where it runs to its own exit */
    void *state;                 /* the driver's */
    struct progress_page *page;  /* NULL outside tare.Main */
    struct evidence_watch evidence;
    struct observation *observation;
    struct mark opened, closed; /* the window's ends */
    int64_t ready_ns;           /* 0 until it is */
    int64_t stopped_ns;         /* when it was told to exit */
    bool exited_early;          /* with 0, before it was told to */
    bool failed;                /* it is the one that an error is about */
};

enum program {
    PROGRAM_WORKLOAD,
    PROGRAM_TO_EXIT, /* the workload, left to print all its iterations and exit */
    PROGRAM_EMPTY
};

/* Leaves the process waiting just before exec. Release it even on failure. */
bool launch_create(struct launch *launch, const struct trial *trial, enum side side,
                   enum program program, const char *folder, struct error *err);
/* Ends the JVM if it still runs. Harmless on a zeroed launch. */
void launch_release(struct launch *launch);

/* A copy with this launch's folder and port in place of its placeholders. */
char *launch_fill(const struct launch *launch, const char *text);

struct mark launch_mark(const struct launch *launch);

/* Asks it to exit. */
void launch_stop(struct launch *launch);
/* Reaps it, and fails unless it exited with 0 or as it was asked to. */
bool launch_check_exit(struct launch *launch, struct error *err);
/* Blames this launch for what `err` says. Always false. */
bool launch_blame(struct launch *launch, struct error *err);
/* The result's "failure": the reason, with this launch's command line and last output. */
json_t *launch_describe_failure(const struct launch *launch, const char *reason);

/* Once reaped: its readings and evidence, or NULL if it has no evidence. */
json_t *launch_record(struct launch *launch, struct error *err);
