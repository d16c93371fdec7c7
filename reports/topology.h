/* Drawings of a machine. `placement` may be NULL. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void topology_print_title(const json_t *machine, FILE *out);
void topology_print(const json_t *machine, const json_t *placement, FILE *out);
void topology_print_svg(const json_t *machine, const json_t *placement, FILE *out);
