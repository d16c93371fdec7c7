#pragma once

#include <jansson.h>
#include <stdio.h>

/* What `tare calibrate` found. */
void calibration_print(const json_t *result, FILE *out);
