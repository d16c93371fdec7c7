/* What tare machine and tare doctor print. */
#pragma once

#include <jansson.h>
#include <stdio.h>

void machine_print(const json_t *result, FILE *out);
void machine_print_findings(const json_t *findings, FILE *out);
