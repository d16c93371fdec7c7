/* Pages and completions, all made from the commands' option tables. */
#pragma once

#include <stdio.h>

void manual_print_markdown(FILE *out);
void manual_print_man(FILE *out);
void manual_print_bash(FILE *out);
void manual_print_zsh(FILE *out);

/* With a backslash before each of the `special` characters. */
void manual_print_escaped(const char *text, const char *special, FILE *out);
