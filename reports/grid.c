#include "reports/grid.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "reports/wording.h"

#define MOST_COLUMNS 16
#define GAP 2

struct grid_cell {
    char *text; /* NULL ends a row */
    enum alignment alignment;
    enum colour colour;
};

static bool starts_character(char byte)
{
    return (byte & 0xC0) != 0x80;
}

/* In characters, taking each as one column wide. */
static size_t grid_text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += starts_character(*text);
    return width;
}

char *grid_shorten(const char *text, size_t width)
{
    if (grid_text_width(text) <= width)
        return text_copy(text);
    int length = 0;
    for (size_t kept = 0; (kept += starts_character(text[length])) < width;)
        length++;
    return text_format("%.*s…", length, text);
}

void grid_add(struct grid *grid, enum alignment alignment, enum colour colour, char *text)
{
    grid->cells = memory_grow(grid->cells, grid->count, sizeof *grid->cells);
    grid->cells[grid->count++] =
        (struct grid_cell){text ? wording_one_line(text) : NULL, alignment, colour};
    free(text);
}

void grid_add_text(struct grid *grid, const char *text)
{
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, text_copy(text));
}

void grid_end_row(struct grid *grid)
{
    grid_add(grid, ALIGN_LEFT, COLOUR_NONE, NULL);
}

static bool wants_colour(FILE *out)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(out)) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void measure_columns(const struct grid *grid, size_t widths[MOST_COLUMNS])
{
    for (size_t i = 0, column = 0; i < grid->count; i++) {
        const struct grid_cell *cell = &grid->cells[i];
        /* A row's last cell may run on past its column. */
        bool runs_on = cell->text && !cell[1].text && cell->alignment == ALIGN_LEFT;
        if (cell->text && !runs_on && grid_text_width(cell->text) > widths[column])
            widths[column] = grid_text_width(cell->text);
        column = cell->text ? column + 1 : 0;
    }
}

void grid_print(struct grid *grid, const char *indent, FILE *out)
{
    size_t widths[MOST_COLUMNS] = {0};
    measure_columns(grid, widths);
    bool colours = wants_colour(out);
    int owed = 0; /* spaces wait for more text, so that no line ends with them */
    for (size_t i = 0, column = 0; i < grid->count; i++) {
        const struct grid_cell *cell = &grid->cells[i];
        if (!cell->text) {
            fputc('\n', out);
            column = owed = 0;
            continue;
        }
        fputs(column ? "" : indent, out);
        int spare = (int)widths[column++] - (int)grid_text_width(cell->text);
        owed += cell->alignment == ALIGN_RIGHT ? spare : 0;
        if (*cell->text) {
            fprintf(out, "%*s", owed, "");
            owed = 0;
            if (colours && cell->colour)
                fprintf(out, "\033[%dm%s\033[0m", (int)cell->colour, cell->text);
            else
                fputs(cell->text, out);
        }
        owed += GAP + (cell->alignment == ALIGN_LEFT ? spare : 0);
        free(cell->text);
    }
    free(grid->cells);
    *grid = (struct grid){0};
}
