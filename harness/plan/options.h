/* The JVM options that a user gave, and those among them that would silently undo another. */
#pragma once

#include "base/words.h"

/* Adds the words, with what each @file and -XX:VMOptionsFile holds in its place. */
void options_expand(const struct words *words, struct words *out);
/* How many words after "java" are the JVM's options. What follows belongs to the program. */
size_t options_count_in(const struct words *command);
/* Those options, with their files expanded. -jar stays, as it sets the class path. */
void options_of_command(const struct words *command, struct words *out);

/* Fails, naming both, if one of `later` would set what one of `asked` sets to something else.
 * `whose` says where the later ones come from. */
bool options_check_kept(const struct words *asked, const struct words *later, const char *whose,
                        struct error *err);
/* Fails if the options give the heap another limit. */
bool options_check_heap(double heap_bytes, const struct words *options, struct error *err);
