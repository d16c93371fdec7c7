/* The arms of tare versus in the order of their merit, and their cost against the heap. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void versus_print(const json_t *result, const char *indent, FILE *out);
