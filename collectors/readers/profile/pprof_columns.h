/* Which sample types of a pprof file make which type of profile. */
#pragma once

#include "base/profile_type.h"
#include "collectors/readers/profile/pprof_file.h"

#define PPROF_MOST_PARTS 2

/* A figure is the sum of its parts. */
struct pprof_figure {
    size_t part_count, columns[PPROF_MOST_PARTS];
    double scales[PPROF_MOST_PARTS];
};

struct pprof_columns {
    struct pprof_figure count, weight;
};

/* `is_known` if the file is certain to be of this type. */
struct pprof_columns pprof_columns_for(const Pprof__Profile *file, const struct profile_type *type,
                                       bool is_known);
/* The one with this name. If *type is NULL, its unit decides that. */
bool pprof_column_named(const Pprof__Profile *file, const char *name,
                        const struct profile_type **type, struct pprof_columns *out,
                        struct error *err);
double pprof_figure_in(const Pprof__Sample *sample, const struct pprof_figure *figure);
bool pprof_text_is(const Pprof__Profile *file, int64_t index, const char *text);
