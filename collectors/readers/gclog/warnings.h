/* Says where a set of files is not one whole run of one JVM, so that its totals would mislead. */
#pragma once

#include "collectors/readers/gclog/reader.h"

struct warnings;

struct warnings *warnings_create(void);
/* Each collection of a file, and then the file. `earlier` is what the files before it showed. */
void warnings_see_collection(struct warnings *warnings, const char *name,
                             const struct gclog_collection *collection);
void warnings_see_file(struct warnings *warnings, const char *name, const struct gclog_facts *facts,
                       const struct gclog_jvm *earlier);
/* After the last file: the first warning that something is missing, or NULL; and whether the files
 * mix runs. */
const char *warnings_gap(struct warnings *warnings, bool *mixes_runs);
/* Frees the warnings, and returns a new array of sentences. */
json_t *warnings_finish(struct warnings *warnings);
