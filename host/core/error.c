#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *err, const char *format, ...) {
    Error fresh; // An argument may point into `err`.
    FORMAT_ARGUMENTS(fresh.message, format);
    memcpy(err->message, fresh.message, strlen(fresh.message) + 1);
    return false;
}

bool error_prefix(Error *err, const char *format, ...) {
    char prefix[sizeof err->message / 2];
    FORMAT_ARGUMENTS(prefix, format);
    return error_set(err, "%s: %s", prefix, err->message);
}

bool error_append(Error *err, const char *format, ...) {
    size_t used = strlen(err->message);
    va_list args;
    va_start(args, format);
    vsnprintf(err->message + used, sizeof err->message - used, format, args);
    va_end(args);
    return false;
}

bool error_out_of_memory(Error *err) { return error_set(err, "out of memory"); }
