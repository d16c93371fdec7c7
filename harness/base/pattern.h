/* Users' regular expressions, in Perl's syntax, over any bytes. */
#pragma once

#include <stddef.h>

#include "base/error.h"

struct pattern;

struct span {
    size_t start, end;
};

/* It must have a group. */
struct pattern *pattern_create(const char *text, struct error *err);
void pattern_destroy(struct pattern *pattern);
/* Compiles it to machine code, where the system allows that. */
void pattern_speed_up(struct pattern *pattern);

/* Fails only where matching would take too long. */
bool pattern_match(struct pattern *pattern, const char *text, size_t length, bool *matched,
                   struct error *err);
/* Of the last match. */
struct span pattern_whole(const struct pattern *pattern);
bool pattern_named_group(const struct pattern *pattern, const char *name, struct span *out);
/* The group of this name if the pattern has one, and otherwise the first that took part. */
bool pattern_main_group(const struct pattern *pattern, const char *name, struct span *out);
