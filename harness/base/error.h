/* The one error convention: return false or NULL and fill the caller's error. Callers add context,
 * and only main prints it. A message names the cause and the remedy; ": %m" in it gives errno's. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum exit_code {
    EXIT_ALL_HELD = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_NOT_MEASURED = 3,
    EXIT_UNDECIDED = 4, /* any other failure outranks it */
};

struct error {
    enum exit_code code;
    char message[2048];
};

void error_write(struct error *err, enum exit_code code, const char *format, ...) PRINTF_LIKE(3);
void error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2);

/* All three evaluate to false. They are macros so that static analysis can see that. */
#define error_set(err, ...) (error_write(err, EXIT_NOT_MEASURED, __VA_ARGS__), error_false())
#define error_input(err, ...) (error_write(err, EXIT_BAD_INPUT, __VA_ARGS__), error_false())
#define error_context(err, ...) (error_prefix(err, __VA_ARGS__), error_false())

static inline bool error_false(void)
{
    return false;
}
