// Failures travel up as a return value and a message. An Error owns no memory, so a Lua error
// raised past one leaks nothing.
#pragma once

#include "core/base.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    char message[1024];
} Error;

// Each of these returns false, so that `return error_set(...)` fails a function.
bool error_set(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
// Puts "<formatted>: " before the message, to name the file or entry that a cause belongs to.
bool error_prefix(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_append(Error *err, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_out_of_memory(Error *err);

// The same for a function that returns a pointer: these give NULL.
#define NULL_WITH_ERROR(err, ...) (error_set(err, __VA_ARGS__), NULL)
#define NULL_OUT_OF_MEMORY(err) (error_out_of_memory(err), NULL)

// In a printf-like function: formats its arguments into the array `text`, cut to fit.
#define FORMAT_ARGUMENTS(text, format)                                                             \
    do {                                                                                           \
        va_list format_arguments;                                                                  \
        va_start(format_arguments, format);                                                        \
        vsnprintf(text, sizeof(text), format, format_arguments);                                   \
        va_end(format_arguments);                                                                  \
    } while (0)
