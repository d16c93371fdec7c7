#include "model/placeholders.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

char *placeholders_fill(const char *text, const char *placeholder, const char *value)
{
    const char *at = strstr(text, placeholder);
    if (!at)
        return text_copy(text);
    char *rest = placeholders_fill(at + strlen(placeholder), placeholder, value);
    char *filled = text_format("%.*s%s%s", (int)(at - text), text, value, rest);
    free(rest);
    return filled;
}

char *placeholders_fill_folder(const char *text, const char *folder)
{
    char *plain = placeholders_fill(text, PLAIN_FOLDER_PLACEHOLDER, FOLDER_PLACEHOLDER);
    char *filled = placeholders_fill(plain, FOLDER_PLACEHOLDER, folder);
    free(plain);
    return filled;
}
