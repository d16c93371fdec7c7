/* The memory in which a workload publishes its progress, with plain stores and no system call. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "model/mark.h"

struct progress_page;

struct progress_page *progress_page_create(int threads, struct error *err);
void progress_page_destroy(struct progress_page *page);
int progress_page_fd(const struct progress_page *page);

/* When the workload was ready to start, on the monotonic clock; 0 until then. */
int64_t progress_page_ready_ns(const struct progress_page *page);
/* While this is set, workers that run flat out sleep for most of the time. */
void progress_page_set_rest(struct progress_page *page, bool rests);
/* Adds its counters to a mark that has its time. */
void progress_page_read(const struct progress_page *page, struct mark *mark);
