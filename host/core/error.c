#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *err, const char *format, ...) {
    Error fresh; // An argument may point into `err`.
    va_list args;
    va_start(args, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, args);
    va_end(args);
    memcpy(err->message, fresh.message, strlen(fresh.message) + 1);
    return false;
}

bool error_prefix(Error *err, const char *format, ...) {
    char prefix[sizeof err->message / 2];
    va_list args;
    va_start(args, format);
    vsnprintf(prefix, sizeof prefix, format, args);
    va_end(args);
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
