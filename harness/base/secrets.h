/* Keeps passwords and tokens out of what tare shows and stores. A secret is known by its place: the
 * value of an option, property, variable or header with a telling name, or the password in a URL.
 * Errors are masked as they are written, and a result's parts as they enter it. */
#pragma once

#include <jansson.h>

#include "base/words.h"

#define SECRET_MASK "*"

/* Remembers the secrets in a command line or an environment until tare exits. They are then masked
 * whole, whatever characters they hold, and also where a program prints them without their name. */
void secrets_learn(const struct words *words);
/* The same for the value of each NAME=VALUE, whatever its name. */
void secrets_learn_variables(const struct words *variables);
/* The same for every list of texts in a document. */
void secrets_learn_document(const json_t *document);

/* Of a key or a file, such as "db.password" or "token.txt". */
bool secrets_is_telling_name(const char *name);

/* The caller frees it. */
char *secrets_mask(const char *text);
/* Every text in it, in place. It must share no text with a command that is still to run. */
void secrets_mask_document(json_t *document);
