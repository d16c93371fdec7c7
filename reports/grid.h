/* Text in aligned columns, with colour where a terminal wants it. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/words.h"

enum colour {
    COLOUR_NONE,
    COLOUR_RED = 31,
    COLOUR_GREEN,
    COLOUR_YELLOW
};

/* Zero is an empty grid. */
struct grid {
    struct grid_cell *cells;
    size_t count;
};

enum alignment {
    ALIGN_LEFT,
    ALIGN_RIGHT
};

/* Takes a string from text_format or text_copy. */
void grid_add(struct grid *grid, enum alignment alignment, enum colour colour, char *text);
/* A copy, on the left and without colour. */
void grid_add_text(struct grid *grid, const char *text);
void grid_end_row(struct grid *grid);
/* Also empties it. */
void grid_print(struct grid *grid, const char *indent, FILE *out);

/* A copy of at most `width` characters, with an ellipsis where it was cut. */
char *grid_shorten(const char *text, size_t width);
