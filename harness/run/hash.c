#include "run/hash.h"

#include <stdio.h>
#include <string.h>

static void add_bytes(uint64_t *hash, const char *bytes, size_t count)
{
    uint64_t sum = *hash;
    for (size_t i = 0; i < count; i++)
        if (bytes[i] != '\r')
            sum = (sum ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    *hash = sum;
}

void hash_add_text(uint64_t *hash, const char *text)
{
    add_bytes(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

bool hash_add_file(uint64_t *hash, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char block[1 << 16];
    while (!feof(file) && !ferror(file))
        add_bytes(hash, block, fread(block, 1, sizeof block, file));
    fclose(file);
    return true;
}
