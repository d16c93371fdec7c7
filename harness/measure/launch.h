/* One JVM, from its command line to its record. */
#pragma once

#include "base/os.h"
#include "collectors/collector.h"
#include "measure/evidence.h"
#include "measure/plan.h"
#include "measure/progress_page.h"

struct mark {
    int64_t wall_ns, epoch_ns, cpu_ns, operations, tally;
};

struct launch {
    const struct comparison_plan *plan;
    enum side side;
    char *folder, *output_path, *gc_log;
    int folder_fd;
    struct words argv;
    struct os_process process;
    struct progress_page *page; /* NULL where the whole process is timed */
    struct evidence_watch evidence;
    struct observation *observation;
    struct mark opened, closed; /* the window's ends */
    int64_t stopped_ns;         /* when it was told to exit */
    bool failed;                /* it is the one that an error is about */
};

enum program {
    PROGRAM_WORKLOAD,
    PROGRAM_EMPTY
};

/* Leaves the process waiting just before exec. Release it even on failure. */
bool launch_create(struct launch *launch, const struct comparison_plan *plan, enum side side,
                   enum program program, const char *folder, struct error *err);
/* Ends the JVM if it still runs. Harmless on a zeroed launch. */
void launch_release(struct launch *launch);

/* A copy with this launch's folder in place of its placeholders. */
char *launch_fill(const struct launch *launch, const char *text);

struct mark launch_mark(const struct launch *launch);

/* Reaps it, and fails unless it exited with 0. */
bool launch_check_exit(struct launch *launch, struct error *err);
/* Blames this launch for what `err` says. Always false. */
bool launch_blame(struct launch *launch, struct error *err);
/* The result's "failure": the reason, with this launch's command line and last output. */
json_t *launch_describe_failure(const struct launch *launch, const char *reason);

/* Once reaped: its readings and evidence, or NULL if it has no evidence. */
json_t *launch_record(struct launch *launch, struct error *err);
