#include "reports/markup.h"

#include <stdbool.h>
#include <string.h>

void markup_print(const char *text, FILE *out)
{
    for (; text && *text; text++) {
        /* XML 1.0 cannot hold other control characters at all, nor U+FFFE and U+FFFF. */
        bool is_no_character =
            !strncmp(text, "\xef\xbf\xbe", 3) || !strncmp(text, "\xef\xbf\xbf", 3);
        text += is_no_character ? 2 : 0;
        if (strchr("<>&\"'\n\t", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(is_no_character || (unsigned char)*text < ' ' ? ' ' : *text, out);
    }
}
