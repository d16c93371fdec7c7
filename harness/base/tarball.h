/* Writes a .tar.gz. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* Each of `files` has a "name" below the folder `top`, the "text" or the "path" of its content, and
 * perhaps "executable". On failure, no part of the archive is left. */
bool tarball_write(const char *path, const char *top, const json_t *files, struct error *err);
