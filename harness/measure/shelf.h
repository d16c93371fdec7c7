/* Keeps a run's finished comparisons on disk, so that tare stays small however long the matrix is:
 * a JVM's peak RSS is never below tare's own at its launch. In the result, a ticket with the same
 * "index" stands for each. */
#pragma once

#include <jansson.h>

#include "base/error.h"

struct shelf;

struct shelf *shelf_create(const char *folder, struct error *err);
void shelf_destroy(struct shelf *shelf);

/* If the disk will not take it, it stays in the result. */
void shelf_put_away(struct shelf *shelf, json_t *result, size_t index);
/* Writes the whole result, as files_replace does. */
bool shelf_save(const struct shelf *shelf, const json_t *result, const char *path,
                struct error *err);
bool shelf_bring_back(const struct shelf *shelf, json_t *result, struct error *err);
