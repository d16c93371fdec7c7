/* The profiles in one file, as its reader found them: a count and a weight for each stack, thread
 * and class. Memory grows with the distinct ones, and not with the samples. */
#pragma once

#include <jansson.h>

#include "base/input.h"
#include "base/profile_type.h"
#include "base/words.h"
#include "collectors/readers/jfr/numbering.h"
#include "collectors/readers/profile/span.h"

/* Numbers of a stack and of two names; a name may be 0. */
struct profile_key {
    uint32_t stack, thread, class;
};

struct profile_amount {
    double count, weight;
};

/* Zero is empty. The amount of key N is at N - 1. */
struct profile_rows {
    struct jfr_numbering keys;
    struct profile_amount *amounts;
};

#define PROFILE_OTHER_PLACE PROFILE_CPU

struct profile {
    const char *source; /* what it was made from; NULL if the file has none of this type */
    bool has_counts, has_weights, has_traces, has_threads, has_classes;
    struct profile_rows rows;
    struct words warnings;
    json_t *saved; /* if the file is a snapshot, all but its rows */
    const struct profile_type
        *other;         /* if it is of no kind, and only borrows PROFILE_OTHER_PLACE */
    double period_ns;   /* of samples that have no weights; 0 if unknown, NaN if it changed */
    double minus_total; /* of the profile that was taken from it, if one was */
};

/* Zero, with some `wanted`, is ready to be read into. A reader may pass over the other types. */
struct profiles {
    bool wanted[PROFILE_KIND_COUNT];
    struct profile_span span;
    /* If set, only this JFR event or pprof sample type is read: as `event_kind`, or as no kind if
     * that is PROFILE_KIND_COUNT. An event weighs its `weight_field`, if there is one. */
    const char *event, *weight_field;
    enum profile_kind event_kind;

    struct profile of[PROFILE_KIND_COUNT];
    struct jfr_numbering names, stacks; /* a stack is the numbers of its names, the leaf first */
};

/* Both repair what is not UTF-8. NULL gives 0. */
uint32_t profiles_name(struct profiles *profiles, const char *text);
/* From "java/lang/String", "Ljava/lang/String;" or "[B", as Java spells it. */
uint32_t profiles_class_name(struct profiles *profiles, const char *internal);
/* An empty stack gets one frame that says so. */
uint32_t profiles_stack(struct profiles *profiles, const uint32_t *names, size_t depth);
void profiles_release(struct profiles *profiles);

void profile_add(struct profile_rows *rows, struct profile_key key, struct profile_amount amount);
struct profile_key profile_key_at(const struct profile_rows *rows, uint32_t index);
struct profile_amount profile_sum(const struct profile_rows *rows);
void profile_rows_release(struct profile_rows *rows);
const struct profile_type *profile_type_in(enum profile_kind kind, const struct profile *profile);
bool profile_value_is_count(enum profile_kind kind, const struct profile *profile);
/* Takes the facts of a saved snapshot. NULL, with an error, if they are not those of one. */
struct profile *profiles_adopt(struct profiles *profiles, json_t *saved, struct error *err);

/* A file of any of the kinds below, alone or in an archive. */
bool profiles_read(struct profiles *profiles, struct input *input, struct error *err);
bool profiles_read_file(struct profiles *profiles, const char *path, struct error *err);

/* Each reads the input's current member. */
bool profiles_read_jfr(struct profiles *profiles, struct input *input, struct error *err);
bool profiles_read_journal(struct profiles *profiles, struct input *input, struct error *err);
bool profiles_read_pprof(struct profiles *profiles, struct input *input, struct error *err);
bool profiles_read_saved(struct profiles *profiles, struct input *input, struct error *err);
