#pragma once

#include <stdio.h>

/* Text as it may stand in XML or HTML, between tags or in quotes. NULL gives nothing. */
void markup_print(const char *text, FILE *out);
