// Text stays text: no escape sequence in a name or a message reaches a terminal or a report. All
// that Ghost prints goes through here, and gets '?' in place of every byte of malformed UTF-8 and
// of control characters.
#pragma once

#include "core/buffer.h"

#include <stdio.h>

// Each keeps the control characters in `allowed`.
void plain_rewrite(char *text, const char *allowed);
void plain_print(Bytes text, const char *allowed, FILE *out);

// Keeps line breaks and tabs.
void plain_printf(FILE *out, const char *format, ...) PRINTF_LIKE(2, 3);
// Prints exactly one line, and ends it: for listings, where a name must not pass for two.
void plain_line(FILE *out, const char *format, ...) PRINTF_LIKE(2, 3);
// Prints "ghost: warning: <formatted>" and a line break to standard error.
void plain_warn(const char *format, ...) PRINTF_LIKE(1, 2);

// Appends a space and `path` to a suggested command, so that a shell reads the same path back.
void plain_append_path(Buffer *command, const char *path);
