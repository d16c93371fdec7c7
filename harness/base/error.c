#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/secrets.h"

void error_write(struct error *err, enum exit_code code, const char *format, ...)
{
    /* The printf of macOS and OpenBSD has no %m. */
    char expanded[sizeof err->message];
    const char *cause = strstr(format, ": %m");
    if (cause) {
        snprintf(expanded, sizeof expanded, "%.*s: %s%s", (int)(cause - format), format,
                 strerror(errno), cause + strlen(": %m"));
        format = expanded;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    char *masked = secrets_mask(err->message);
    snprintf(err->message, sizeof err->message, "%s", masked);
    free(masked);
    err->code = code;
}

void error_prefix(struct error *err, const char *format, ...)
{
    struct error cause = *err;
    char context[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_write(err, cause.code, "%s: %s", context, cause.message);
}
