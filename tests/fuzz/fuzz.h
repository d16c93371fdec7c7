#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds)
{
    if (!holds)
        abort();
}

/* For a parser that takes a path. A target runs in a folder of its own. */
static inline void save_as(const char *name, const uint8_t *data, size_t size)
{
    FILE *file = fopen(name, "we");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}
