/* Keeps a run's finished comparisons on disk, so that tare stays small however long the matrix is:
 * a JVM's peak RSS is never below tare's own at its launch. In the result, a ticket with the same
 * "index" stands for each. */
#pragma once

#include <jansson.h>

#include "base/error.h"

struct offload;

struct offload *offload_create(const char *folder, struct error *err);
void offload_destroy(struct offload *offload);

/* If the disk will not take it, it stays in the result. */
void offload_put_away(struct offload *offload, json_t *result, size_t index);
/* Writes the whole result, as files_replace does. */
bool offload_save(const struct offload *offload, const json_t *result, const char *path,
                  struct error *err);
bool offload_bring_back(const struct offload *offload, json_t *result, struct error *err);
