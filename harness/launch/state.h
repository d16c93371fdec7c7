/* What a launch holds, for this folder alone. */
#pragma once

#include "collectors/live/collector.h"
#include "launch/evidence.h"
#include "launch/jvm.h"
#include "launch/launch.h"

struct launch {
    struct launch_order order;
    const struct workload *workload;
    struct arm arm; /* as it is launched; what it points to is borrowed */
    struct jvm jvm;
    struct os_process companion; /* its load or readiness check */
    const struct driver *driver;
    void *driver_state;
    struct progress_page *page; /* NULL outside tare.Main */
    struct evidence_watch evidence;
    struct observation *observation;
    char *gc_log;
    size_t set;         /* of CPUs that it is on */
    bool borrows_cores; /* it has the spare ones too, for its JIT */
    struct thread_list *threads;
    struct census *census;
    int threads_set_apart;
    int64_t held_ns, held_since_ns; /* the second is 0 in its turn */
    int profiler_stops;
    char *shared_file;
    int64_t timed_peak_rss_bytes; /* as the timing closed */
    int64_t ready_ns, stopped_ns; /* the second is when it was told to exit */
    int64_t opened_epoch_ns;
    bool exited_early, failed;
    int64_t jvm_seen_ns; /* below a command that is not java; 0 until `jvm.process.pid` is final */
    struct readings probed;
    int64_t natives_probed_ns; /* 0 before the first time */
};

/* As the collectors see it. */
struct subject launch_subject(const struct launch *launch, struct mark opened, struct mark closed);
